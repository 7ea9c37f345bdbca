// reach.hpp: which of a switched image's tests reach which mutants, and what each test costs.
//
// The tests run twice with no mutant on: in their order, and each after a restart. The second shows the code
// that only the first test to need it would run, and the tests that need an earlier one.
#pragma once
#include <cstdint>
#include <limits>
#include <string>
#include <vector>

#include "tools/mutate/trial/tested_image.hpp"

namespace manx::mutate {

class MutantSet {
 public:
  // A bit for each number.
  void add(std::string_view bits);
  [[nodiscard]] bool has(uint32_t mutant) const;

 private:
  std::string bits_;
};

struct TestReach {
  MutantSet mutants;
  bool may_reach_more = false;  // since a reset lost what it had reached
  bool needs_earlier = false;   // it fails by itself
  uint32_t steps = 0;
  double seconds = 0;
  double least_seconds = std::numeric_limits<double>::infinity();
};

struct Reach {
  std::vector<TestReach> tests;  // by place in the plan
  std::vector<size_t> usable;    // the places of those that pass with the switches in
  MutantSet at_start;
  MutantSet after_tests;  // as in the rest of a main, or a suite's teardown
  uint32_t steps_outside = 0;
};

// It warns of the tests that the switches break. Throws RigError.
Reach measure_reach(TestedImage& image, size_t mutant_count, Duration time_limit);

}  // namespace manx::mutate
