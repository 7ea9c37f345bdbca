#include "tools/paths/graph/predicate.hpp"

#include <algorithm>

namespace manx::paths {

std::vector<size_t> Predicate::ways_from() const {
  std::vector<size_t> ways(conditions.size());
  for (size_t index = ways.size(); index-- != 0;) {
    for (const size_t next : conditions[index].next) ways[index] += next < ways.size() ? ways[next] : 1;
    ways[index] = std::min(ways[index], max_evaluations + 1);
  }
  return ways;
}

std::vector<Evaluation> Predicate::evaluations() const {
  const std::vector<size_t> ways = ways_from();
  std::vector<Evaluation> all;
  for (size_t number = 0; number < ways.front() && ways.front() <= max_evaluations; ++number) {
    std::string values(conditions.size(), '-');
    size_t at = 0;
    for (size_t rest = number; at < ways.size();) {
      const auto [if_false, if_true] = conditions[at].next;
      const size_t false_ways = if_false < ways.size() ? ways[if_false] : 1;
      const bool holds = rest >= false_ways;
      values[at] = holds ? 'T' : 'F';
      rest -= holds ? false_ways : 0;
      at = holds ? if_true : if_false;
    }
    all.push_back({std::move(values), at == Condition::ends_true});
  }
  return all;
}

bool shows_effect(const Evaluation& first, const Evaluation& second, size_t condition) {
  for (size_t index = 0; index < first.values.size(); ++index) {
    const char own = first.values[index];
    const char other = second.values[index];
    if ((own != other && own != '-' && other != '-') != (index == condition)) return false;
  }
  return first.outcome != second.outcome;
}

}  // namespace manx::paths
