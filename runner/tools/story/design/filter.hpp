// filter.hpp: chooses cases by priority, story, tag expression and name.
#pragma once
#include "tools/story/design/case.hpp"

namespace manx::story {

// A case must pass each kind of filter that is given.
struct Filter {
  std::vector<Priority> priorities;          // any
  std::vector<std::string> stories;          // any; each may be an epic
  std::vector<std::string> tag_expressions;  // all
  std::vector<std::string> patterns;         // as for `manx run -t`, on titles and ids
};

// Throws InputError for a story, a tag or a pattern that names nothing.
Cases choose_cases(const Backlog& backlog, const std::vector<Case>& cases, const Filter& filter);

}  // namespace manx::story
