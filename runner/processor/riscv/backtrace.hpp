// backtrace.hpp: unwinds a RISC-V stack, on which a trap leaves no frame of its own.
#pragma once
#include <vector>

#include "processor/processor.hpp"

namespace manx::riscv {

// Places in Registers. Those below pc are DWARF's numbers too.
enum { ra = 1, sp = 2, s0 = 8, pc = 32, register_count = 33 };

// A halt's extra words are ra, s0 and mtvec.
std::vector<StackFrame> backtrace(const StoppedCore& core);

// Of the tests' task under FreeRTOS, as Processor::backtrace_of_task.
std::vector<StackFrame> backtrace_of_task(const StoppedCore& core, Processor::IsWanted is_wanted);

}  // namespace manx::riscv
