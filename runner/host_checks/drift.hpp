// drift.hpp: limits that are relative to what earlier runs measured.
//
// A figure is compared with the latest runs, which shows a jump, and with the first runs, which shows a slow
// creep. Each reference is a median, so one odd night does not move it. Only runs in which the test passed
// count, so a change does not become normal by failing often enough.
#pragma once
#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <utility>
#include <vector>

namespace manx {

constexpr size_t baseline_runs = 5;

struct Drift {
  double amount = 0;
  bool is_percentage = false;
  bool limits_rise = true;
  bool limits_fall = true;
  unsigned runs = 30;
  unsigned since_run = 1;

  // A since_run that is still to come is ignored, or it would switch the limit off.
  [[nodiscard]] int64_t first_run(int64_t this_run) const { return since_run > this_run ? 1 : since_run; }
};

// The range of one measurement in one run.
struct EarlierValue {
  int64_t run = 0;
  double least = 0;
  double most = 0;
  std::string unit;
};

struct EarlierValues {
  int64_t this_run = 0;  // its number in the history, or 0 if there is no history
  // By test and measurement, newest first. The empty test stands for any.
  std::map<std::pair<std::string, std::string>, std::vector<EarlierValue>> series;
};

struct DriftRange {
  std::optional<double> low;
  std::optional<double> high;
  std::string unit;
  std::string runs;  // whose median it comes from, such as "the first 5 runs"
};

// 0.7 + 0.1 is less than 0.8, which a test must be able to give.
double rounded_bound(double bound);

// The range from the latest runs, and then the one from the first. Empty if no earlier run counts.
std::vector<DriftRange> drift_ranges(const Drift& drift, int64_t this_run,
                                     const std::vector<EarlierValue>& newest_first);

// The error of a run in which these tests had nothing to be compared with.
std::string no_baseline_error(const std::string& limits_file, const std::set<std::string>& tests);

}  // namespace manx
