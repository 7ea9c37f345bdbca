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

// Whether the filter goes by priorities and tags alone, and would keep the scenario if it were in no epic.
bool asks_for(const Filter& filter, const Unit& unit);

}  // namespace manx::story
