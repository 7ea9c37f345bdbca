// shell_patterns.hpp: what a shell makes of a pattern or a command line, without running one.
#pragma once
#include <optional>
#include <string>
#include <vector>

namespace manx {

// In order. The pattern may have *, ?, [ab] and {a,b}, and `folder` is taken as it is.
std::vector<std::string> matching_paths(const std::string& folder, const std::string& pattern);

// With quotes removed and variables replaced. Nothing, if the line is malformed or would run a command.
std::optional<std::vector<std::string>> expand_words(const std::string& line);

}  // namespace manx
