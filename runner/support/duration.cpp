#include "support/duration.hpp"

#include <fmt/format.h>

#include <charconv>
#include <map>

#include "support/text.hpp"

namespace manx {

Duration parse_duration(std::string_view text, Place place) {
  const std::map<std::string, double> units = {{"ms", 0.001}, {"", 1},     {"s", 1},
                                               {"m", 60},     {"min", 60}, {"h", 3600}};
  constexpr double max_seconds = 1000 * 3600;
  double number = 0;
  const char* end = std::from_chars(text.begin(), text.end(), number).ptr;
  const auto unit = units.find(lower_case(trim({end, text.end()})));
  const double seconds = unit == units.end() ? 0 : number * unit->second;
  if (!(seconds >= 0.001 && seconds <= max_seconds)) {
    throw InputError(place, fmt::format("'{}' is not a time from 1ms to 1000h", abridge(text)),
                     "write it like 250ms, 2s or 5m");
  }
  return std::chrono::round<Duration>(std::chrono::duration<double>(seconds));
}

std::string format_duration(Duration duration) {
  const double seconds = to_seconds(duration);
  return seconds < 1 ? fmt::format("{:g} ms", seconds * 1000) : fmt::format("{:g} s", seconds);
}

}  // namespace manx
