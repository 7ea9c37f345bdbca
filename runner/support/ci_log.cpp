#include "support/ci_log.hpp"

#include <fmt/format.h>

#include <cstdlib>

namespace manx {
namespace {

std::string escaped(int byte, Escape escape) {
  if (escape == Escape::json) return fmt::format("\\u{:04x}", byte);
  return escape == Escape::xml ? fmt::format("&#{};", byte) : fmt::format("\\x{:02x}", byte);
}

}  // namespace

std::string_view environment_value(const char* variable) {
  const char* value = getenv(variable);
  return value != nullptr ? value : "";
}

bool is_under_github() {
  static const std::string_view value = environment_value("GITHUB_ACTIONS");
  return !value.empty() && value != "false";
}

void defuse_commands(std::string& lines, Escape escape) {
  if (!is_under_github()) return;
  std::string safe;
  safe.reserve(lines.size());
  size_t hashes = 0;
  size_t colons = 0;
  bool line_is_bare = true;  // only spaces and colons so far
  for (const char c : lines) {
    // GitHub's matching passes over wide spaces and invisible characters, so only ASCII counts.
    if (static_cast<unsigned char>(c) >= 0x80) {
      safe += c;
      continue;
    }
    if ((c == '[' && hashes >= 2) || (c == ':' && colons == 1 && line_is_bare)) {
      safe += escaped(c, escape);
    } else {
      safe += c;
    }
    hashes = c == '#' ? hashes + 1 : 0;
    colons = c == ':' ? colons + 1 : 0;
    line_is_bare = c == '\n' || (line_is_bare && (c == ' ' || c == '\t' || c == ':'));
  }
  lines = std::move(safe);
}

}  // namespace manx
