// timing.hpp: how long a session waits for things other than tests.
#pragma once
#include <algorithm>

#include "support/duration.hpp"

namespace manx::timing {

using namespace std::chrono_literals;

constexpr Duration between_greetings = 250ms;

// For an overdue target to show that it is only waiting for work.
constexpr Duration grace = 200ms;

// Static constructors and exit handlers get the default limit of a test, but never less than a slow start
// needs.
constexpr Duration boot_limit(Duration timeout) { return std::max<Duration>(timeout, 5s); }

// Before asking whether a command arrived. It allows for its arguments at 9600 baud.
constexpr Duration start_wait(size_t argument_bytes) {
  return 500ms + 1ms * static_cast<int>(argument_bytes);
}

}  // namespace manx::timing
