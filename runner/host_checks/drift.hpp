// drift.hpp: limits that are relative to what earlier runs measured.
//
// The reference is a median, so one odd night does not move it. Only runs in which the test passed count, so
// a change does not become normal by failing often enough.
#pragma once
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <utility>
#include <vector>

namespace manx {

struct Drift {
  double amount = 0;
  bool is_percentage = false;
  bool limits_rise = true;
  bool limits_fall = true;
  unsigned runs = 30;
  unsigned since_run = 1;
};

// The range of one measurement in one run.
struct EarlierValue {
  int64_t run = 0;
  double least = 0;
  double most = 0;
  std::string unit;
};

// By test and measurement, newest first. The empty test stands for any.
using EarlierValues = std::map<std::pair<std::string, std::string>, std::vector<EarlierValue>>;

struct DriftRange {
  std::optional<double> low;
  std::optional<double> high;
  std::string unit;
  size_t run_count = 0;
};

// 0.7 + 0.1 is less than 0.8, which a test must be able to give.
double rounded_bound(double bound);

// Empty if no earlier run counts.
std::optional<DriftRange> drift_range(const Drift& drift, const std::vector<EarlierValue>& newest_first);

}  // namespace manx
