// condition_plan.hpp: MC/DC. For each condition, two evaluations that show its effect on the outcome.
#pragma once
#include <map>
#include <optional>

#include "tools/paths/graph/predicate.hpp"

namespace manx::paths {

struct ConditionSide {
  Evaluation evaluation;
  std::optional<size_t> test;  // the first that had it, or none if it is missing
};

struct PlannedCondition {
  const Predicate* predicate = nullptr;
  size_t index = 0;
  std::vector<ConditionSide> pair;  // false and then true. Empty if the predicate is too large to record

  [[nodiscard]] const Condition& condition() const { return predicate->conditions[index]; }
  [[nodiscard]] bool is_shown() const { return !pair.empty() && pair[0].test && pair[1].test; }
};

// `seen` has the numbers of the evaluations that tests had, each with the first such test. A condition that
// cannot change the outcome, as in `a && 0`, is left out.
std::vector<PlannedCondition> plan_conditions(const Predicate& predicate,
                                              const std::map<size_t, size_t>& seen);

}  // namespace manx::paths
