// backtrace.hpp: cuts a raw stack down to the frames that a test's author knows.
#pragma once
#include <vector>

#include "events/events.hpp"

namespace manx {

// Gives tests and fixtures their own names, and drops what called them and Manx's own frames.
// `from_user` also drops the library frames at the top, as on the way into abort().
std::vector<StackFrame> tidy_backtrace(std::vector<StackFrame> frames, bool from_user);

// Whether the frame has a line that is in neither Manx nor a system library.
bool is_users_frame(const StackFrame& frame);

}  // namespace manx
