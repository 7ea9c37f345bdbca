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
  enum class Skip : uint8_t { no, other_board, no_arguments } skip = Skip::no;

  [[nodiscard]] std::string_view name() const { return own_name.empty() ? test->name : own_name; }
  [[nodiscard]] bool is_scenario() const { return !steps.empty(); }
};

using Plan = std::vector<Job>;

}  // namespace manx
