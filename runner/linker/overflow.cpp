#include "linker/overflow.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cstdint>
#include <map>
#include <string_view>
#include <vector>

#include "support/text.hpp"

namespace manx::linking {
namespace {

uint64_t leading_number(std::string_view text) {
  uint64_t number = 0;
  std::from_chars(text.data(), text.data() + text.size(), number);
  return number;
}

}  // namespace

// GNU ld: "region `FLASH' overflowed by 12 bytes". lld says much the same for each section.
void read_overflow_errors(std::string_view output, ExcessBytes& regions) {
  constexpr std::string_view before_name = "region ";
  constexpr std::string_view before_bytes = " overflowed by ";
  for (const std::string_view line : split(output, "\n")) {
    const size_t words = line.rfind(before_bytes);
    const size_t region = line.substr(0, words).rfind(before_name);
    if (words == npos || region == npos) continue;
    const std::string_view name = line.substr(region + before_name.size() + 1);
    uint64_t& most = regions[std::string(name.substr(0, name.find('\'')))];
    most = std::max(most, leading_number(line.substr(words + before_bytes.size())));
  }
}

// "FLASH: 545368 B 256 KB 208.04%"
void read_memory_usage(std::string_view output, ExcessBytes& regions) {
  for (const std::string_view line : split(output, "\n")) {
    const std::vector<std::string_view> words = split(line, " :");
    if (words.size() != 6 || !line.ends_with('%')) continue;
    const auto bytes = [&](size_t at) {
      return leading_number(words[at]) << 10 * (std::string_view("KMG").find(words[at + 1][0]) + 1);
    };
    if (bytes(1) > bytes(3)) regions[std::string(words[0])] = bytes(1) - bytes(3);
  }
}

std::string describe_overflow(LinkLine& line, const CapturedRun& link) {
  if (link.status == 0) return "";
  ExcessBytes regions;
  read_overflow_errors(link.output, regions);
  // GNU ld gives no number for a section that has an address of its own.
  if (contains(link.output, "is not within region")) {
    line.add_option("-Wl,--print-memory-usage");
    read_memory_usage(line.link().output, regions);
  }
  std::string text;
  for (const auto& [name, bytes] : regions)
    text += fmt::format("{}{} is {} too small", text.empty() ? "" : ", and ", name, count_of(bytes, "byte"));
  return text;
}

}  // namespace manx::linking
