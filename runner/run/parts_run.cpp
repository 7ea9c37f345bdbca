#include "run/parts_run.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "support/error.hpp"

namespace manx {

void run_parts(const ImageRun& run, const RunSettings& settings, EventStream& events) {
  for (auto first = run.plan.begin(); first != run.plan.end();) {
    const Image& part = *first->test->image;
    const auto end =
        std::find_if(first, run.plan.end(), [&](const Job& job) { return job.test->image != &part; });
    Plan plan(first, end);
    ImageRunner({run.index, part, run.board, plan}, settings, events).run_rest();
    first = end;
  }
}

void refuse_tests_of_other_parts(const Image& image, const Plan& plan) {
  const bool is_later_part = !plan.empty() && plan.front().test->part != 1;
  const auto refuse = [&](const Test& test) {
    if (test.image == &image || (test.part == 1 && !is_later_part)) return;
    throw RigError(
        fmt::format("{} is in part {} of a split image, and another part is loaded", test.name, test.part),
        "make it a STEP, since those stay together, or put it in an image that is not split");
  };
  for (const Job& job : plan) {
    refuse(*job.test);
    for (const Step& step : job.steps) refuse(*step.test);
  }
}

}  // namespace manx
