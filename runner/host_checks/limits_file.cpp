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
constexpr unsigned max_drift_runs = 1000;
constexpr std::string_view elsewhere_key = "elsewhere";

constexpr std::string_view limit_example =
    R"(under a heading like [qemu-m3."suite.test"], write NAME = { max = 40 } or { value = 9, tolerance = "5%" })";

// A number, or text such as "5%". Only the text of one that `may_have_sign` can begin with + or -.
Drift read_margin(TomlSection& section, std::string_view key, bool may_have_sign) {
  Drift margin{.is_percentage = section.is_text(key)};
  std::optional<double> amount = 0;
  if (margin.is_percentage) {
    std::string text;
    section.read(key, text);
    margin.limits_rise = !may_have_sign || !text.starts_with('-');
    margin.limits_fall = !may_have_sign || !text.starts_with('+');
    if (margin.limits_rise != margin.limits_fall) text.erase(0, 1);
    const char* end = std::from_chars(text.data(), text.data() + text.size(), *amount).ptr;
    if (end == text.data() || trim(end) != "%") amount = -1;
  } else {
    section.read(key, amount);
  }
  margin.amount = amount.value_or(0);
  if (!std::isfinite(margin.amount) || margin.amount < 0) {
    throw InputError(section.place_of(key), fmt::format("this is not a {}", key),
                     R"(give a number that is not negative, or a percentage like "2.5%")");
  }
  return margin;
}

std::optional<Drift> read_drift(TomlSection& section) {
  Drift drift = read_margin(section, "drift", true);
  section.read("runs", 1, max_drift_runs, drift.runs);
  section.read("since_run", 1, INT32_MAX, drift.since_run);
  if (section.has("drift")) return drift;
  for (const char* key : {"runs", "since_run"}) {
    if (section.has(key))
      throw InputError(section.place_of(key), fmt::format("'{}' needs a drift", key), R"(add drift = "10%")");
  }
  return std::nullopt;
}

Limit read_limit(TomlSection section, Limit limit, Place place) {
  std::optional<double> value;
  section.read("min", limit.low);
  section.read("max", limit.high);
  section.read("value", value);
  section.read("unit", limit.unit);
  const Drift margin = read_margin(section, "tolerance", false);
  limit.drift = read_drift(section);
  section.refuse_other_keys();
  const bool has_range = limit.low || limit.high;
  if ((value ? has_range : !has_range && !limit.drift) || (section.has("tolerance") && !value))
    throw InputError(place, fmt::format("'{}' needs either a min or max, or a value", limit.name),
                     limit_example);
  if (value) {
    const double tolerance = margin.is_percentage ? std::abs(*value) * margin.amount / 100 : margin.amount;
    limit.low = tolerance == 0 ? *value : rounded_bound(*value - tolerance);
    limit.high = tolerance == 0 ? *value : rounded_bound(*value + tolerance);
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
