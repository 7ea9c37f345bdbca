#include "project/watched_variables.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>
#include <filesystem>

#include "support/text.hpp"
#include "system/text_file.hpp"

namespace manx {

// ManxCeedling.cmake writes a line for each: its name, and if it is set, '=' and its value in hexadecimal.
bool has_changed_variables(const std::string& folder) {
  const std::string path = folder + "/CMakeFiles/manx_variables.txt";
  const std::string lines = std::filesystem::exists(path) ? read_file(path) : "";
  return std::ranges::any_of(split(lines, "\n"), [](std::string_view line) {
    std::string now(line.substr(0, line.find('=')));
    if (const char* value = std::getenv(now.c_str())) {
      now += '=';
      for (const char c : std::string_view(value))
        now += fmt::format("{:02x}", static_cast<unsigned char>(c));
    }
    return now != line;
  });
}

}  // namespace manx
