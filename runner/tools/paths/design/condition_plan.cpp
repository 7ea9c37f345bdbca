#include "tools/paths/design/condition_plan.hpp"

#include <algorithm>

namespace manx::paths {
namespace {

using Sides = std::vector<const ConditionSide*>;

std::vector<ConditionSide> find_pair(const Sides& firsts, const Sides& seconds, size_t condition) {
  for (const ConditionSide* first : firsts) {
    const char value = first->evaluation.values[condition];
    if (value == '-') continue;
    for (const ConditionSide* second : seconds) {
      if (shows_effect(first->evaluation, second->evaluation, condition))
        return value == 'F' ? std::vector{*first, *second} : std::vector{*second, *first};
    }
  }
  return {};
}

}  // namespace

std::vector<PlannedCondition> plan_conditions(const Predicate& predicate,
                                              const std::map<size_t, size_t>& seen) {
  std::vector<ConditionSide> sides;
  for (Evaluation& evaluation : predicate.evaluations()) sides.push_back({std::move(evaluation)});
  Sides all;
  Sides tested;
  for (const ConditionSide& side : sides) all.push_back(&side);
  for (const auto& [number, test] : seen) {
    sides[number].test = test;
    tested.push_back(&sides[number]);
  }
  std::ranges::stable_sort(tested, {}, &ConditionSide::test);

  std::vector<PlannedCondition> plans;
  for (size_t index = 0; index < predicate.conditions.size(); ++index) {
    // The pair that lacks the least.
    std::vector<ConditionSide> pair = find_pair(tested, tested, index);
    if (pair.empty()) pair = find_pair(tested, all, index);
    if (pair.empty()) pair = find_pair(all, all, index);
    if (!pair.empty() || all.empty()) plans.push_back({&predicate, index, std::move(pair)});
  }
  return plans;
}

}  // namespace manx::paths
