// waiting_task.hpp: under an RTOS, a test that hangs is mostly not the task that runs.
#pragma once
#include <span>

#include "events/events.hpp"

namespace manx {

// Whether this is the stack of the task that runs the tests.
bool is_of_tests(std::span<const StackFrame> frames);

}  // namespace manx
