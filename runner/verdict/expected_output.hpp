// expected_output.hpp: matches the pattern of a death test on a board, which has lost what it printed.
#pragma once
#include <string>
#include <string_view>

#include "verdict/attempt.hpp"

namespace manx {

// What a process would have printed. An assert prints nothing under Manx, so the C library's words stand in.
std::string last_words(std::string_view printed, const Crash& crash);

// `pattern` is a POSIX extended regular expression, which may also have \d, \s and \w. False if it is not
// valid.
bool matches_pattern(const std::string& text, const std::string& pattern);

}  // namespace manx
