#include "plan/plan.hpp"
#include <algorithm>

namespace manx {

Job job_for(const Test& test) {
  Job job{.test = &test};
  // One slot of either word size.
  if (test.listed_place != 0) job.arguments = bytes_of(Unsigned128{test.listed_place});
  if (test.listed_key) job.arguments = bytes_of(Unsigned128{*test.listed_key});
  return job;
}

void skip_manual_tests(Plan& plan) {
  for (Job& job : plan) {
    const bool needs_operator = job.test->is_manual || std::ranges::any_of(job.steps, [](const Step& step) {
                                  return step.test->is_manual;
                                });
    if (needs_operator && job.skip == Job::Skip::no) job.skip = Job::Skip::no_operator;
  }
}

}  // namespace manx
