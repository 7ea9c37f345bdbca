// lifeline.hpp: ends a whole group of processes when the runner ends, even if it is killed outright.
#pragma once
#include "system/processes.hpp"

namespace manx {

// The kernel kills `group` once the pipe's other end is closed. A member must keep `read_end` open, and
// nothing may be written to the pipe.
void kill_group_at_hang_up(int read_end, ProcessId group);

}  // namespace manx
