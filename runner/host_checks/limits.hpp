// limits.hpp: the file that says what each measurement may be, on each platform. docs/measurements.md has
// its format.
#pragma once
#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

#include "host_checks/drift.hpp"
#include "image/image.hpp"
#include "support/nearest.hpp"

namespace manx {

// These two are measured around a whole test, and only if there is a value to report.
inline bool is_budget_name(std::string_view name) { return name == "stack" || name == "heap"; }

struct Limit {
  std::string platform;  // each of these two may be a glob
  std::string test;
  std::string name;
  std::optional<double> low;
  std::optional<double> high;
  std::string unit;  // empty if any will do
  int line = 0;
  std::optional<Drift> drift;

  [[nodiscard]] bool covers(std::string_view name_of_test) const;
  [[nodiscard]] bool is_budget() const { return is_budget_name(name); }
};

struct Limits {
  std::string file;
  std::vector<Limit> entries;
  std::vector<std::string> elsewhere;  // platforms, suites, tests and measurements that a run may lack

  [[nodiscard]] bool is_elsewhere(std::string_view name) const;
};

// Throws InputError.
Limits parse_limits(std::string_view text, const std::string& file);

// The next step for a name in the file that the run lacks: `advice`, or else to declare the name.
std::string advice_on_limit(std::string_view advice, std::string_view name);

// A misspelt platform's limits would check nothing. So each must be a shipped board, one of the run's
// `platforms`, or declared to be elsewhere. Throws InputError.
void check_platforms(const Limits& limits, std::vector<std::string> platforms);

// The limits of one platform.
class PlatformLimits {
 public:
  PlatformLimits(const Limits& limits, std::string_view platform);

  [[nodiscard]] const std::string& file() const { return limits_.file; }

  // For each name, the one that applies. `test` is a result's name, and `base` that with no arguments. For
  // a step, they are its own, and the limits of its `scenario` apply too.
  [[nodiscard]] std::vector<const Limit*> of_test(std::string_view test, std::string_view base,
                                                  std::string_view scenario = "") const;

  // Whether any of them limits a measurement of this name.
  [[nodiscard]] bool hold(std::string_view name) const;

  // Those that have a drift.
  [[nodiscard]] std::vector<const Limit*> relative() const;

  // Refuses a test that its suite lacks, if that suite is in this image. Throws InputError.
  void check_names(const Image& image) const;

 private:
  const Limits& limits_;
  std::unordered_map<std::string_view, std::vector<const Limit*>> by_test_;
  std::vector<const Limit*> globs_;
};

}  // namespace manx
