#include "host_checks/budgets.hpp"

#include <fmt/format.h>

#include <map>
#include <set>
#include <utility>

#include <algorithm>
#include "support/text.hpp"

namespace manx {

void judge_stack(const CheckEvent& event, Measurer& measurer, Findings& findings) {
  const uint64_t used = number_at(event, 0);
  const uint64_t size = number_at(event, 1);
  if (size == 0) return findings.doubt("the end of this stack is not known: define manx_stack_limit");
  const std::optional<uint64_t> budget = findings.job().test->options->stack_bytes;
  measurer.add(nullptr, {"stack", static_cast<double>(used), "B"});
  if (budget) {
    std::optional<double>& high = findings.result().measurements.back().high;
    high = std::min(high.value_or(static_cast<double>(*budget)), static_cast<double>(*budget));
  }
  // A failed check takes stack of its own.
  if (findings.result().verdict != Verdict::pass) return;
  if (budget && used > *budget) {
    findings.fail(nullptr, {"the test is over its stack budget",
                            fmt::format("{} B", used),
                            {},
                            {{"limit", fmt::format("{} B", *budget)}}});
  } else if (used == size) {
    findings.fail(nullptr, {fmt::format("the test reached the end of the stack, after {} B", used)});
  }
}

void judge_heap(std::span<const CheckEvent* const> events, Measurer& measurer, Findings& findings) {
  const CheckEvent& totals = *events.back();
  if (totals.values.size() != 4) return;
  // A test that ended early never came to free its blocks.
  const bool has_run_whole = findings.result().verdict == Verdict::pass;
  measurer.add(nullptr, {"heap", static_cast<double>(number_at(totals, 0)), "B"});
  if (!has_run_whole) return;

  struct Leak {
    const CheckEvent* event = nullptr;
    uint64_t blocks = 0;
    uint64_t bytes = 0;
    std::set<std::string> callers;
  };
  std::map<Address, Leak> by_caller;
  for (const CheckEvent* event : events.first(events.size() - 1)) {
    if (findings.formatter().is_library_state(*event)) continue;
    Leak& leak = by_caller[event->site];
    leak.event = event;
    ++leak.blocks;
    leak.bytes += number_at(*event, 0);
    leak.callers.insert(findings.formatter().callers_of_allocation(*event));
  }
  const auto amount = [](uint64_t bytes, uint64_t blocks) {
    return fmt::format("{} in {}", count_of(bytes, "byte"), count_of(blocks, "block"));
  };
  const uint64_t blocks = number_at(totals, 1);
  if (blocks >= events.size()) {
    findings.fail(nullptr, {fmt::format("the test leaks {}; {} of them follow",
                                        amount(number_at(totals, 2), blocks), events.size() - 1)});
  }
  for (const auto& [caller, leak] : by_caller) {
    FailureData failure{fmt::format("the test leaks {}", amount(leak.bytes, leak.blocks))};
    for (const std::string& callers : leak.callers) {
      if (!callers.empty()) failure.details.push_back({"called by", callers});
    }
    findings.fail(leak.event, std::move(failure));
  }
  if (number_at(totals, 3) != 0)
    findings.doubt("the heap had no room left to note a block, so a leak could be missed: enlarge it");
}

}  // namespace manx
