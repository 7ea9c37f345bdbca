// lines.hpp: the lines of a list, a table or a file of answers, within the limits that the three share.
#pragma once
#include <string_view>
#include <vector>

namespace manx {

constexpr size_t max_list_lines = 1'000'000;
constexpr size_t max_list_line_bytes = 65536;

// Each keeps its newline, and empty ones are kept. `file` is for messages. Throws InputError.
std::vector<std::string_view> lines_of_list(std::string_view text, std::string_view file);

}  // namespace manx
