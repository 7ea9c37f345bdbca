// backtrace.hpp: cuts a raw stack down to the frames that a test's author knows.
#pragma once
#include <set>
#include <vector>

#include "events/events.hpp"
#include "image/framework.hpp"

namespace manx {

// Gives tests and fixtures their own names, and drops what called them and Manx's own frames.
// `main_file` holds manx_main, and so shows where Manx's sources are.
// `from_user` also drops the library frames at the top, as on the way into abort().
std::vector<StackFrame> tidy_backtrace(const std::vector<StackFrame>& frames, std::string_view main_file,
                                       const std::set<const Framework*>& frameworks, bool from_user);

// Whether the frame has a line, and not one in a system library.
bool is_users_frame(const StackFrame& frame);

}  // namespace manx
