// awake_clock.hpp: the time that counts against a test, which stands still while the runner cannot run.
//
// The steady clock goes on through Ctrl-Z, a frozen container and a paused virtual machine, and not all of
// those send a signal. So a long gap between two readings of this clock is taken for a stop.
#pragma once
#include <chrono>

#include "support/duration.hpp"

namespace manx {

// Whatever waits must read the clock this often.
constexpr Duration awake_clock_period = std::chrono::milliseconds(20);

// Each thread has a clock of its own.
Instant awake_now();

// When the steady clock will show that time, if nothing stops the runner.
Instant to_steady(Instant awake);

}  // namespace manx
