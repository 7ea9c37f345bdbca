// tasks.hpp: finds where a task that is not running stands, under any kernel.
//
// Every kernel leaves the core's exception frame on the task's stack, with the other registers below it. The
// stack may still hold the frames of earlier switches. The live one unwinds to the task's first function, and
// the kernel has a pointer to just below it.
#pragma once
#include <vector>

#include "processor/processor.hpp"

namespace manx::cortex_m {

std::vector<StackFrame> backtrace_of_task(const StoppedCore& core, Address stack_top,
                                          Processor::IsWanted is_wanted);

}  // namespace manx::cortex_m
