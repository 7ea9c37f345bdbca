// process.hpp: what the parts of the PC port call in each other.
#pragma once

namespace manx::arch {

// Returns once in each new child process. Returns at once if no runner asked for a fork server.
void serve_forks();

void catch_faults();

// From now on, exit() is the runner's wish and not a fault.
void allow_exit();

}  // namespace manx::arch
