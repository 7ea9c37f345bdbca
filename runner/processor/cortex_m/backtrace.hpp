// backtrace.hpp: unwinds through the frames that a Cortex-M pushes for an exception.
#pragma once
#include <vector>

#include "processor/processor.hpp"

namespace manx::cortex_m {

// The process stack pointer is a halt's extra[0], or follows the registers.
std::vector<StackFrame> backtrace(const StoppedCore& core);

}  // namespace manx::cortex_m
