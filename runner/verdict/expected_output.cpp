#include "verdict/expected_output.hpp"

#include <fmt/format.h>
#include <regex.h>

#include <algorithm>

namespace manx {

std::string last_words(std::string_view printed, const Crash& crash) {
  constexpr std::string_view assertion = "assert failed: ";
  std::string words = std::string(printed) + crash.unsent_output;
  if (!crash.cause.starts_with(assertion)) return words;
  const auto frame = std::ranges::find_if(crash.backtrace, [](const StackFrame& it) { return it.line > 0; });
  if (frame != crash.backtrace.end())
    words += fmt::format("{}:{}: {}: ", frame->file, frame->line, frame->function);
  return words + fmt::format("Assertion `{}' failed.\n", crash.cause.substr(assertion.size()));
}

bool matches_pattern(const std::string& text, const std::string& pattern) {
  std::string extended;
  for (size_t at = 0; at < pattern.size(); ++at) {
    const std::string piece = pattern.substr(at, pattern[at] == '\\' ? 2 : 1);
    extended += piece == "\\d" ? "[0-9]" : piece == "\\D" ? "[^0-9]" : piece;
    at += piece.size() - 1;
  }
  regex_t compiled;
  if (regcomp(&compiled, extended.c_str(), REG_EXTENDED | REG_NOSUB) != 0) return false;
  const bool matches = regexec(&compiled, text.c_str(), 0, nullptr, 0) == 0;
  regfree(&compiled);
  return matches;
}

}  // namespace manx
