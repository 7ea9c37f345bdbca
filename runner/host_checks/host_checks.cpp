#include "host_checks/host_checks.hpp"

#include "host_checks/budgets.hpp"

namespace manx {

void HostChecks::check(const Job& job, const Attempt& attempt, Result& result) {
  const bool needs_stack = job.test->options != nullptr && job.test->options->stack_bytes;
  if (attempt.reports.empty() && limits_.file().empty() && !needs_stack) return;
  Findings findings(job, formatter_, result);
  Measurer measurer(limits_, earlier_, image_.processor().is_host, findings);
  const CheckEvent* stack = nullptr;
  std::vector<const CheckEvent*> heap;
  std::vector<const CheckEvent*> golden;
  for (const CheckEvent& event : attempt.reports) {
    if (event.check == MANX_IS_MEASURE) measurer.take_measure(event);
    if (event.check == MANX_IS_BENCH) measurer.take_bench(event);
    if (event.check == MANX_IS_STACK) stack = &event;
    if (event.check == MANX_IS_HEAP) heap.push_back(&event);
    if (event.check == MANX_IS_GOLDEN) golden.push_back(&event);
  }
  if (!heap.empty()) judge_heap(heap, measurer, findings);
  if (stack != nullptr) {
    judge_stack(*stack, measurer, findings);
  } else if (needs_stack) {
    findings.doubt("it ended before its stack could be measured: leave stack= out");
  }
  measurer.miss_the_rest();
  if (!golden.empty()) golden_.judge(golden, findings);
  if (measurer.lacks_baseline() && result.verdict == Verdict::pass) on_no_baseline_(job.name());
}

void refuse_unmeasurable(const HostCheckSettings& settings, bool wants_stack, const Image& image,
                         std::string_view platform) {
  const PlatformLimits limits(settings.limits, platform);
  limits.check_names(image);
  if ((wants_stack || limits.hold("stack")) && !image.hooks().contains("stack")) {
    throw InputError({image.path()}, "the image cannot measure its stack",
                     "add #include <manx/stack.h> to one of its files");
  }
  if (limits.hold("heap") && !image.hooks().contains("heap")) {
    throw InputError({image.path()}, "the image cannot measure its heap, which has a limit",
                     "add HEAP to its manx_add_tests");
  }
}

}  // namespace manx
