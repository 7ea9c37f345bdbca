#include "host_checks/drift.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <span>

#include "support/error.hpp"
#include "support/text.hpp"

namespace manx {
namespace {

double median_of(std::span<const EarlierValue> runs, double EarlierValue::* member) {
  std::vector<double> values;
  for (const EarlierValue& run : runs) values.push_back(run.*member);
  std::ranges::sort(values);
  return (values[(values.size() - 1) / 2] + values[values.size() / 2]) / 2;
}

DriftRange range_around(std::span<const EarlierValue> runs, std::string_view which, const Drift& drift) {
  const auto bound = [&](double median, double sign) {
    const double margin = drift.is_percentage ? std::abs(median) * drift.amount / 100 : drift.amount;
    return margin == 0 ? median : rounded_bound(median + sign * margin);
  };
  DriftRange range{
      .unit = runs[0].unit,
      .runs = fmt::format("the {} {}", which, runs.size() == 1 ? "run" : count_of(runs.size(), "run"))};
  if (drift.limits_fall) range.low = bound(median_of(runs, &EarlierValue::least), -1);
  if (drift.limits_rise) range.high = bound(median_of(runs, &EarlierValue::most), 1);
  return range;
}

}  // namespace

double rounded_bound(double bound) { return std::strtod(fmt::format("{:.15g}", bound).c_str(), nullptr); }

std::vector<DriftRange> drift_ranges(const Drift& drift, int64_t this_run,
                                     const std::vector<EarlierValue>& newest_first) {
  const auto end = std::ranges::find_if(newest_first, [&](const EarlierValue& value) {
    return value.run < drift.first_run(this_run) || value.unit != newest_first[0].unit;
  });
  const std::span<const EarlierValue> runs(newest_first.begin(), end);
  if (runs.empty()) return {};
  return {range_around(runs.first(std::min<size_t>(runs.size(), drift.runs)), "last", drift),
          range_around(runs.last(std::min(runs.size(), baseline_runs)), "first", drift)};
}

std::string no_baseline_error(const std::string& limits_file, const std::set<std::string>& tests) {
  return diagnostic(
      {limits_file}, "error",
      fmt::format("the drift of {}{} was not checked, since the history has no earlier value", *tests.begin(),
                  tests.size() > 1 ? " and " + count_of(tests.size() - 1, "other test") : ""),
      "run again with the same history; this run's values are the baseline");
}

}  // namespace manx
