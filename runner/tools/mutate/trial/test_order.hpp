// test_order.hpp: chooses the tests to run against a mutant.
//
// Mutants come in the order of the source, so the likeliest killer is the test that killed the last one. If
// it passes, all that reach the mutant run in their own order, on one target, since that is how the user runs
// them.
#pragma once
#include <cstdint>
#include <span>
#include <vector>

#include "tools/mutate/trial/reach.hpp"

namespace manx::mutate {

class TestOrder {
 public:
  explicit TestOrder(const Reach& reach) : reach_(reach), last_kills_(reach.tests.size()) {}

  // Tests are places in the plan.
  [[nodiscard]] std::vector<size_t> reaching(uint32_t mutant) const;

  // Each is for a freshly started target. The mutant survives if all of them pass.
  [[nodiscard]] std::vector<std::vector<size_t>> runs_for(uint32_t mutant) const;

  // `tests`, in the plan's order, with as many of those before the last as take a moment. They may leave a
  // state behind that hides the mutant.
  [[nodiscard]] std::vector<size_t> with_earlier(std::span<const size_t> tests) const;

  void note_kill(size_t test) { last_kills_[test] = ++kill_count_; }

 private:
  const Reach& reach_;
  std::vector<size_t> last_kills_;
  size_t kill_count_ = 0;
};

}  // namespace manx::mutate
