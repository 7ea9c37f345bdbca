// plan.hpp: what one image is to run, in order.
#pragma once
#include <string>
#include <vector>

#include "image/test.hpp"

namespace manx {

struct Step {
  const Test* test = nullptr;
  std::string name;       // with its arguments
  std::string arguments;  // as the target takes them
};

// The unit that gets one verdict: a test, a test with arguments, or a scenario.
struct Job {
  const Test* test = nullptr;  // for a scenario, its first step
  std::string own_name;        // if it is not the test's
  std::string arguments;
  std::vector<Step> steps;
  enum class Skip : uint8_t { no, other_board, no_arguments, no_operator } skip = Skip::no;
  // For a scenario that is typed a step at a time. A failure still ends it.
  bool is_continued = false;  // its SETUP has run
  bool stays_open = false;    // its TEARDOWN is left for later

  [[nodiscard]] std::string_view name() const { return own_name.empty() ? test->name : own_name; }
  [[nodiscard]] bool is_scenario() const { return !steps.empty(); }
};

// A job for `test` alone, with no arguments of the user's.
Job job_for(const Test& test);

// For a run that has no operator.
void skip_manual_tests(std::vector<Job>& plan);

using Plan = std::vector<Job>;

}  // namespace manx
