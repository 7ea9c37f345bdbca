#include "tools/mutate/trial/test_order.hpp"

#include <algorithm>
#include <iterator>
#include <optional>
#include <set>
#include <utility>

namespace manx::mutate {

std::vector<size_t> TestOrder::reaching(uint32_t mutant) const {
  std::vector<size_t> tests;
  std::ranges::copy_if(reach_.usable, std::back_inserter(tests),
                       [&](size_t test) { return reach_.tests[test].mutants.has(mutant); });
  return tests;
}

std::vector<std::vector<size_t>> TestOrder::runs_for(uint32_t mutant) const {
  if (reach_.at_start.has(mutant) || reach_.after_tests.has(mutant)) return {reach_.usable};
  const auto promise = [&](size_t test) { return std::pair(last_kills_[test], -reach_.tests[test].seconds); };
  std::vector<size_t> all;
  std::optional<size_t> likeliest;
  for (auto test = reach_.usable.begin(); test != reach_.usable.end(); ++test) {
    const TestReach& own = reach_.tests[*test];
    const bool reaches = own.mutants.has(mutant);
    if (own.needs_earlier) {
      // It may also check what an earlier test made the mutant do.
      if (reaches || own.may_reach_more || !all.empty()) all.assign(reach_.usable.begin(), test + 1);
    } else if (reaches || own.may_reach_more) {
      all.push_back(*test);
      if (reaches && (!likeliest || promise(*likeliest) < promise(*test))) likeliest = *test;
    }
  }
  if (all.empty()) return {};
  if (!likeliest || *likeliest == all.front()) return {all};
  return {{*likeliest}, all};
}

std::vector<size_t> TestOrder::with_earlier(std::span<const size_t> tests) const {
  if (tests.empty()) return {};
  std::vector<size_t> earlier(
      std::make_reverse_iterator(std::ranges::lower_bound(reach_.usable, tests.back())),
      reach_.usable.rend());
  // The nearest of those that run the mutated code are the likeliest to have set its variables.
  std::ranges::stable_partition(earlier, [&](size_t test) { return reach_.tests[test].steps != 0; });
  std::set<size_t> chosen(tests.begin(), tests.end());
  double seconds_left = 0.05;
  for (const size_t test : earlier) {
    const double seconds = reach_.tests[test].least_seconds;
    if (seconds <= seconds_left && chosen.insert(test).second) seconds_left -= seconds;
  }
  return {chosen.begin(), chosen.end()};
}

}  // namespace manx::mutate
