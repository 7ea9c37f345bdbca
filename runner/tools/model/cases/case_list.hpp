// case_list.hpp: spells cases as the scenarios of a test list.
#pragma once
#include <cstdint>
#include <functional>

#include "tools/model/usage/model.hpp"

namespace manx::model {

// Calls `take` for each line of a case, with the position of its arc. `variety` decides the choice among the
// instances of an abstract stimulus.
void for_each_step(const Model& model, const Case& arcs, uint64_t variety, bool with_states,
                   const std::function<void(size_t position, std::string_view step)>& take);

// " @D1 @R2", for the requirements of the arcs. What a tag cannot hold becomes _.
std::string tags_of(const Model& model, const Case& arcs);

class CaseList {
 public:
  // With `with_states`, the state that an arc leads to gets a step too. Throws InputError if a name is unfit.
  CaseList(const Model& model, const std::string& suite, bool with_states);

  // For the cases that are added from now on.
  void forbid_skips() { common_tags_ = " @no-skips"; }

  // A case in which no arc has a stimulus has nothing to run, and is left out.
  void add(std::string_view name, const Case& arcs, uint64_t variety, std::string_view comment = "");

  [[nodiscard]] bool is_empty() const { return scenarios_.empty(); }

  // `summary` becomes a comment at the top. Warns of what `manx run` will not get or not take.
  [[nodiscard]] std::string finish(std::string_view summary) const;

 private:
  const Model& model_;
  std::string prefix_;
  bool with_states_;
  std::string_view common_tags_;
  std::string scenarios_;
  size_t empty_count_ = 0;
};

}  // namespace manx::model
