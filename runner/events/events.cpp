#include "events/events.hpp"

#include <fmt/format.h>

#include <filesystem>

namespace manx {

std::string own_version() { return MANX_VERSION; }

std::string describe_value(const Measurement& measurement) {
  return fmt::format("{}{}{}", measurement.value, measurement.unit.empty() ? "" : " ", measurement.unit);
}

std::string describe_limits(const Measurement& measurement) {
  const auto& [name, value, unit, low, high] = measurement;
  if (low && high)
    return *low == *high ? fmt::format("exactly {}", *low) : fmt::format("{} to {}", *low, *high);
  return low ? fmt::format("at least {}", *low) : high ? fmt::format("at most {}", *high) : "";
}

std::string describe(const StackFrame& frame) {
  if (frame.line > 0) return fmt::format("at {} ({}:{})", frame.function, shown_path(frame.file), frame.line);
  return fmt::format("at {} ({:#010x})",
                     frame.function.empty() ? "an address with no function" : frame.function, frame.address);
}

}  // namespace manx
