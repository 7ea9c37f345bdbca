// case.hpp: a test case: one unit case, or one for each story on a path through an epic.
#pragma once
#include <cstdint>

#include "tools/story/design/backlog.hpp"

namespace manx::story {

struct Case {
  const Source* source = nullptr;  // its story or epic
  bool is_end_to_end = false;
  std::vector<const Unit*> parts;
  std::string id;
  std::string title;  // unique, and printable on one line
  uint64_t hash = 0;
  Priority priority = Priority::medium;

  // The scenario's, or those of the scenarios on the path.
  [[nodiscard]] std::string name() const;
  [[nodiscard]] std::string logical_id() const;
  [[nodiscard]] std::vector<std::string_view> tags() const;  // each once
  [[nodiscard]] bool has_tag(std::string_view tag) const;

  // Whether only a person can run it.
  [[nodiscard]] bool is_manual() const;

  // Changes when any of its steps does, and when it becomes manual or stops being so.
  [[nodiscard]] uint64_t wording_hash() const;

  struct Step {
    const Unit* unit;
    const Sentence* sentence;
  };
  [[nodiscard]] std::vector<Step> steps() const;
};

using Cases = std::vector<const Case*>;

Case make_case(const Source& source, bool is_end_to_end, std::vector<const Unit*> parts);

}  // namespace manx::story
