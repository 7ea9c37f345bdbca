// measurements.hpp: turns a test's figures into measurements, and holds them to their limits.
#pragma once
#include "host_checks/findings.hpp"
#include "host_checks/limits.hpp"

namespace manx {

class Measurer {
 public:
  Measurer(const PlatformLimits& limits, const EarlierValues& earlier, bool is_on_pc, Findings& findings);

  void take_measure(const CheckEvent& event);
  void take_bench(const CheckEvent& event);
  void add(const CheckEvent* event, Measurement measurement);

  // A limit that names the test would otherwise never be looked at.
  void miss_the_rest();

  // Whether a limit's drift went unchecked, since the history has no value to compare with.
  [[nodiscard]] bool lacks_baseline() const { return lacks_baseline_; }

 private:
  // Returns whether it is within them.
  bool hold_to_limits(const CheckEvent* event, const Limit& limit, Measurement& measurement);
  void hold_to_drift(const CheckEvent* event, const Limit& limit, const Drift& drift,
                     Measurement& measurement);

  const PlatformLimits& file_;
  const EarlierValues& earlier_;
  bool is_on_pc_;
  Findings& findings_;
  std::vector<std::vector<const Limit*>> limits_;  // of the whole test, and then of each step
  std::vector<const CheckEvent*> open_benches_;
  bool lacks_baseline_ = false;
};

}  // namespace manx
