// limits_file.cpp: reads the TOML of a limits file.
#include <fmt/format.h>

#include <charconv>
#include <cmath>

#include <algorithm>
#include "host_checks/limits.hpp"
#include "support/text.hpp"
#include "support/toml_section.hpp"

namespace manx {
namespace {

constexpr int max_heading_parts = 16;
constexpr std::string_view elsewhere_key = "elsewhere";

constexpr std::string_view limit_example =
    R"(under a heading like [qemu-m3."suite.test"], write NAME = { max = 40 } or { value = 9, tolerance = "5%" })";

double read_tolerance(TomlSection& section, double value) {
  std::optional<double> tolerance = 0;
  if (section.is_text("tolerance")) {
    std::string text;
    section.read("tolerance", text);
    const char* end = std::from_chars(text.data(), text.data() + text.size(), *tolerance).ptr;
    const bool is_percentage = end != text.data() && trim(end) == "%" && *tolerance >= 0;
    tolerance = is_percentage ? std::abs(value) * *tolerance / 100 : -1;
  } else {
    section.read("tolerance", tolerance);
  }
  if (!std::isfinite(*tolerance) || *tolerance < 0) {
    throw InputError(section.place_of("tolerance"), "this is not a tolerance",
                     R"(give a number that is not negative, or a percentage like "2.5%")");
  }
  return *tolerance;
}

Limit read_limit(TomlSection section, Limit limit, Place place) {
  std::optional<double> value;
  section.read("min", limit.low);
  section.read("max", limit.high);
  section.read("value", value);
  section.read("unit", limit.unit);
  const double tolerance = read_tolerance(section, value.value_or(0));
  section.refuse_other_keys();
  if (value.has_value() == (limit.low || limit.high) || (section.has("tolerance") && !value))
    throw InputError(place, fmt::format("'{}' needs either a min or max, or a value", limit.name),
                     limit_example);
  if (value) {
    // 0.7 + 0.1 is less than 0.8, which a test must be able to give.
    const auto rounded = [&](double bound) {
      return tolerance == 0 ? bound : std::strtod(fmt::format("{:.15g}", bound).c_str(), nullptr);
    };
    limit.low = rounded(*value - tolerance);
    limit.high = rounded(*value + tolerance);
  }
  if (limit.low && limit.high && *limit.low > *limit.high)
    throw InputError(place, fmt::format("the min of '{}' is above its max", limit.name), "swap them");
  limit.line = place.line;
  return limit;
}

// With no quotes, [pc.led.blinks] is three tables.
void read_limits(TomlSection table, const std::string& platform, const std::string& test, int depth,
                 Limits& limits) {
  for (const std::string& key : table.keys()) {
    const Place place = table.place_of(key);
    if (platform.empty() && key == elsewhere_key) continue;
    if (depth > max_heading_parts)
      throw InputError(place, fmt::format("the heading has over {} parts", max_heading_parts), limit_example);
    if (!table.is_section(key))
      throw InputError(place, fmt::format("'{}' is not a limit", abridge(key)), limit_example);
    TomlSection inner = table.section(key);
    const std::vector<std::string> keys = inner.keys();
    const bool holds_tables =
        std::ranges::any_of(keys, [&](const std::string& name) { return inner.is_section(name); });
    if (platform.empty()) {
      read_limits(inner, key, "", depth + 1, limits);
    } else if (test.empty() || holds_tables) {
      read_limits(inner, platform, test.empty() ? key : test + '.' + key, depth + 1, limits);
    } else if (!keys.empty() || test.find_first_of(".*") != npos) {
      limits.entries.push_back(read_limit(inner, {platform, test, printable(key)}, place));
    }
  }
}

}  // namespace

Limits parse_limits(std::string_view text, const std::string& file) {
  Limits limits{file, {}};
  TomlSection top(text, file);
  top.read(elsewhere_key, limits.elsewhere);
  read_limits(top, "", "", 0, limits);
  if (limits.entries.empty()) throw InputError({file}, "the file holds no limit", limit_example);
  return limits;
}

}  // namespace manx
