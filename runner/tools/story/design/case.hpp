// case.hpp: a test case: one unit case, or one for each story on a path through an epic.
#pragma once
#include <cstdint>
#include <span>

#include "tools/story/design/backlog.hpp"
#include "tools/story/gherkin/tag_expression.hpp"

namespace manx::story {

struct Case {
  const Source* source = nullptr;  // its story or epic
  bool is_end_to_end = false;
  std::vector<const Unit*> parts;
  std::string id;
  std::string title;  // unique, and printable on one line
  uint64_t hash = 0;
  Priority priority = Priority::medium;
  bool needs_whole_id = false;  // since another case's starts alike

  // What results call it. A path's title is too long to type, so it goes by the start of its id.
  [[nodiscard]] std::string_view test_name() const;
  [[nodiscard]] std::string logical_id() const;
  [[nodiscard]] std::vector<std::string_view> tags() const;  // each once
  [[nodiscard]] bool has_tag(std::string_view tag) const;
  [[nodiscard]] bool fits(const TagExpression& expression) const;

  // Whether only a person can run it.
  [[nodiscard]] bool is_manual() const;

  // Changes when any of its steps does, and when it becomes manual or stops being so.
  [[nodiscard]] uint64_t wording_hash() const;

  struct Step {
    const Unit* unit;
    const Sentence* sentence;
  };
  [[nodiscard]] std::vector<Step> steps() const;
  [[nodiscard]] size_t step_count() const;
};

using Cases = std::vector<const Case*>;

Case make_case(const Source& source, bool is_end_to_end, std::vector<const Unit*> parts);

// A path is as weak as its least important scenario, so a filter by priority may leave a scenario out. This
// gives short paths among `candidates` for each scenario of such a priority that no `chosen` case has.
Cases paths_for_untested(std::span<const Priority> priorities, const Cases& chosen, const Cases& candidates);

}  // namespace manx::story
