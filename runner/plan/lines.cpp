#include "plan/lines.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "support/error.hpp"

namespace manx {

std::vector<std::string_view> lines_of_list(std::string_view text, std::string_view file) {
  std::vector<std::string_view> lines;
  for (; !text.empty(); text.remove_prefix(lines.back().size())) {
    if (lines.size() == max_list_lines)
      throw InputError({file}, fmt::format("the file is over the limit of {} lines", max_list_lines),
                       "split it");
    lines.push_back(text.substr(0, std::min(text.find('\n'), text.size() - 1) + 1));
    if (lines.back().size() > max_list_line_bytes) {
      throw InputError({file, static_cast<int>(lines.size())},
                       fmt::format("the line is over the limit of {} bytes", max_list_line_bytes),
                       "write one entry on each line");
    }
  }
  return lines;
}

}  // namespace manx
