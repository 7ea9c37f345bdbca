// budgets.hpp: judges the stack and the heap that a test used.
#pragma once
#include "host_checks/measurements.hpp"

namespace manx {

void judge_stack(const CheckEvent& event, Measurer& measurer, Findings& findings);

// `events` are one for each of the first leaks, and then the totals.
void judge_heap(std::span<const CheckEvent* const> events, Measurer& measurer, Findings& findings);

}  // namespace manx
