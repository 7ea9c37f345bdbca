#include "linker/overflow.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cstdint>
#include <map>
#include <string_view>

#include "support/text.hpp"

namespace manx::linking {

// GNU ld: "region `FLASH' overflowed by 12 bytes". lld, for each section: "region 'FLASH': overflowed by 12
// bytes".
std::string describe_overflow(const CapturedRun& link) {
  constexpr std::string_view before_name = "region ";
  constexpr std::string_view before_bytes = " overflowed by ";
  if (link.status == 0) return "";
  std::map<std::string_view, uint64_t> regions;
  for (const std::string_view line : split(link.output, "\n")) {
    const size_t words = line.rfind(before_bytes);
    const size_t region = line.substr(0, words).rfind(before_name);
    if (words == npos || region == npos) continue;
    const std::string_view name = line.substr(region + before_name.size() + 1);
    uint64_t bytes = 0;
    std::from_chars(line.data() + words + before_bytes.size(), line.data() + line.size(), bytes);
    uint64_t& most = regions[name.substr(0, name.find('\''))];
    most = std::max(most, bytes);
  }
  std::string text;
  for (const auto& [name, bytes] : regions)
    text += fmt::format("{}{} is {} too small", text.empty() ? "" : ", and ", name, count_of(bytes, "byte"));
  return text;
}

}  // namespace manx::linking
