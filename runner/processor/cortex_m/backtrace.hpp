// backtrace.hpp: unwinds through the frames that a Cortex-M pushes for an exception.
#pragma once
#include <cstdint>
#include <vector>

#include "processor/processor.hpp"

namespace manx::cortex_m {

// The process stack pointer is a halt's extra[0], or follows the registers.
std::vector<StackFrame> backtrace(const StoppedCore& core);

bool is_exception_frame(const StoppedCore& core, uint32_t frame);

// As if a handler returned to the exception frame of a task.
std::vector<StackFrame> backtrace_from(const StoppedCore& core, uint32_t frame, bool has_floats, uint32_t r7);

}  // namespace manx::cortex_m
