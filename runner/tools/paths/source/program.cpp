#include "tools/paths/source/program.hpp"

#include <algorithm>

namespace manx::paths {

bool has_same_shape(const Function& first, const Function& second) {
  const auto course_of = [](const Branch& it) { return std::tuple(it.from, it.to, it.ending); };
  const auto is_like = [](const Predicate& one, const Predicate& other) {
    return std::ranges::equal(one.conditions, other.conditions, {}, &Condition::next, &Condition::next);
  };
  return std::ranges::equal(first.graph.branches, second.graph.branches, {}, course_of, course_of) &&
         std::ranges::equal(first.predicates, second.predicates, is_like) &&
         first.handlers.size() == second.handlers.size() &&
         std::ranges::equal(first.handler_branches, second.handler_branches, {}, &HandlerBranch::number,
                            &HandlerBranch::number);
}

bool has_same_form(const Function& first, const Function& second) {
  const auto is_in_place = [](const Predicate& one, const Predicate& other) {
    return std::ranges::equal(one.conditions, other.conditions, {}, &Condition::line, &Condition::line);
  };
  return has_same_shape(first, second) &&
         std::ranges::equal(first.predicates, second.predicates, is_in_place) &&
         std::ranges::equal(first.graph.branches, second.graph.branches, {}, &Branch::outcome,
                            &Branch::outcome) &&
         std::ranges::equal(first.handler_branches, second.handler_branches, {}, &HandlerBranch::outcome,
                            &HandlerBranch::outcome);
}

}  // namespace manx::paths
