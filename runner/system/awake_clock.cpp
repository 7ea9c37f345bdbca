#include "system/awake_clock.hpp"

#include <utility>

namespace manx {
namespace {

constexpr Duration shortest_stop = 5 * awake_clock_period;

thread_local Instant last_reading = Clock::now();
thread_local Duration time_stopped{};

}  // namespace

Instant awake_now() {
  const Instant now = Clock::now();
  const Duration gap = now - std::exchange(last_reading, now);
  // A little of it counts, so that a hang is found even on a computer that is late every time.
  if (gap > shortest_stop) time_stopped += gap - awake_clock_period;
  return now - time_stopped;
}

Instant to_steady(Instant awake) { return awake == Instant::max() ? awake : awake + time_stopped; }

}  // namespace manx
