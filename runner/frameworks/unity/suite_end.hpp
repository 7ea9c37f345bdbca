// suite_end.hpp: has suiteTearDown run after the last Unity test of a plan, whichever test that is.
//
// A board never exits, and cannot know that no more tests will come. So the runner gives that test a
// TEARDOWN.
#pragma once
#include <deque>

#include "image/image.hpp"
#include "plan/plan.hpp"

namespace manx::unity {

class PlanWithSuiteEnd {
 public:
  // Under isolation, each test is the last of its target. `plan` must outlive it.
  PlanWithSuiteEnd(const Image& image, const Plan& plan, bool is_isolated);
  PlanWithSuiteEnd(const PlanWithSuiteEnd&) = delete;

  [[nodiscard]] const Plan& plan() const { return changed_.empty() ? original_ : changed_; }

 private:
  const Plan& original_;
  Plan changed_;
  std::deque<Test> tests_;
  std::deque<Suite> suites_;
};

}  // namespace manx::unity
