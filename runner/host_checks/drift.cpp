#include "host_checks/drift.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <cstdlib>

namespace manx {
namespace {

double median_of(std::vector<double> values) {
  std::ranges::sort(values);
  return (values[(values.size() - 1) / 2] + values[values.size() / 2]) / 2;
}

}  // namespace

double rounded_bound(double bound) { return std::strtod(fmt::format("{:.15g}", bound).c_str(), nullptr); }

std::optional<DriftRange> drift_range(const Drift& drift, const std::vector<EarlierValue>& newest_first) {
  std::vector<double> least;
  std::vector<double> most;
  for (const EarlierValue& value : newest_first) {
    if (least.size() == drift.runs || value.run < drift.since_run || value.unit != newest_first[0].unit)
      break;
    least.push_back(value.least);
    most.push_back(value.most);
  }
  if (least.empty()) return std::nullopt;
  const auto bound = [&](double median, double sign) {
    const double margin = drift.is_percentage ? std::abs(median) * drift.amount / 100 : drift.amount;
    return margin == 0 ? median : rounded_bound(median + sign * margin);
  };
  DriftRange range{.unit = newest_first[0].unit, .run_count = least.size()};
  if (drift.limits_fall) range.low = bound(median_of(least), -1);
  if (drift.limits_rise) range.high = bound(median_of(most), 1);
  return range;
}

}  // namespace manx
