// duration.hpp: lengths of time as users write them.
#pragma once
#include <chrono>
#include <string>
#include <string_view>

#include "support/error.hpp"

namespace manx {

using Clock = std::chrono::steady_clock;
using Instant = Clock::time_point;
using Duration = Clock::duration;

// Reads 250ms, 1.5s, 2m or 1h. A bare number is seconds. Throws InputError.
Duration parse_duration(std::string_view text, Place place);

std::string format_duration(Duration duration);

inline double to_seconds(Duration duration) { return std::chrono::duration<double>(duration).count(); }

}  // namespace manx
