#include "frameworks/unity/suite_end.hpp"

#include <algorithm>
#include <optional>

namespace manx::unity {

PlanWithSuiteEnd::PlanWithSuiteEnd(const Image& image, const Plan& plan, bool is_isolated) : original_(plan) {
  const auto is_unity_test = [](const Job& job) {
    return job.test->framework == find_framework("unity") && job.skip == Job::Skip::no;
  };
  if (std::ranges::none_of(plan, is_unity_test)) return;
  const std::optional<Address> entry = image.elf().address_of("manx_unity_suite_end");
  if (!entry) return;
  changed_ = plan;
  for (auto job = changed_.rbegin(); job != changed_.rend() && (is_isolated || tests_.empty()); ++job) {
    if (!is_unity_test(*job)) continue;
    Test& test = tests_.emplace_back(*job->test);
    test.suite = &suites_.emplace_back(Suite{test.suite->name, test.suite->setup, *entry});
    job->test = &test;
  }
}

}  // namespace manx::unity
