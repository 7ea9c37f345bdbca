// limits.hpp: how long a test may run with a mutant, given what it took without.
//
// Most endless loops pass a switch, so the target ends them itself, by a count of steps that no load on the
// host can change. The time limit is for the rest.
#pragma once
#include <algorithm>
#include <chrono>
#include <cstdint>
#include <span>

#include "tools/mutate/trial/reach.hpp"

namespace manx::mutate {

inline Duration time_limit(double seconds, unsigned patience) {
  const double limit = (5 * seconds + 0.2) * (1U << 2 * patience);
  return std::chrono::ceil<std::chrono::milliseconds>(std::chrono::duration<double>(limit));
}

// With the switches in, for a test that took `seconds` without them.
inline Duration first_run_limit(const TestedImage& image, double seconds) {
  return std::max(image.default_limit(), time_limit(seconds, 2));
}

// The second allows a 16-bit counter to go all the way round.
inline uint32_t step_limit(const TestedImage& image, uint32_t steps, unsigned patience) {
  const uint64_t generous = image.image().processor().is_host ? 5'000'000 : 1'000'000;
  const uint64_t limit = patience == 0 ? 10ULL * steps + 20'000 : 100ULL * steps + generous;
  return static_cast<uint32_t>(std::min<uint64_t>(limit, MANX_MUTANTS_NO_LIMIT));
}

inline RunRequest limited_request(const TestedImage& image, const Reach& reach, std::span<const size_t> jobs,
                                  unsigned patience, uint32_t loop_bound) {
  double seconds = 0;
  uint32_t steps = reach.steps_outside;
  for (const size_t job : jobs) {
    seconds = std::max(seconds, reach.tests[job].seconds);
    steps = std::max(steps, reach.tests[job].steps);
  }
  RunRequest request{.jobs = jobs,
                     .time_limit = time_limit(seconds, patience),
                     .step_limit = step_limit(image, steps, patience)};
  // A wait that gives up after many laps is no endless loop, so it gets the steps and the time to do so.
  constexpr uint64_t steps_in_lap = 16;
  const uint64_t steps_of_wait = std::min<uint64_t>(steps_in_lap * loop_bound, MANX_MUTANTS_NO_LIMIT);
  if (patience != 0 && steps_of_wait > request.step_limit) {
    request.step_limit = static_cast<uint32_t>(steps_of_wait);
    request.time_limit = std::max(request.time_limit, image.default_limit());
  }
  return request;
}

}  // namespace manx::mutate
