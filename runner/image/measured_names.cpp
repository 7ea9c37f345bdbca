#include "image/measured_names.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstdint>

#include "support/text.hpp"

namespace manx {
namespace {

// The functions of a test hold "manx_SUITE_0dot_NAME", perhaps with more around it.
const Test* test_that_owns(const Image& image, Address address) {
  constexpr std::string_view prefix = "manx_";
  constexpr std::string_view dot = "_0dot_";
  const Symbol* function = image.elf().function_at(address);
  const size_t start = function != nullptr ? function->name.find(prefix) : npos;
  if (start == npos) return nullptr;
  const std::string_view symbol = function->name.substr(start + prefix.size());
  const size_t suite_end = symbol.find(dot);
  if (suite_end == npos) return nullptr;
  const std::string_view rest = symbol.substr(suite_end + dot.size());
  return image.find(fmt::format("{}.{}", symbol.substr(0, suite_end),
                                rest.substr(0, std::min(rest.find(dot), rest.find('.')))));
}

}  // namespace

// Each record is an address, and the source of the name.
std::vector<MeasuredName> measured_names(const Image& image) {
  const std::span<char> section = image.elf().section(".debug_manx_names");
  const size_t word = image.elf().word_bytes();
  std::vector<MeasuredName> names;
  for (std::string_view rest(section.data(), section.size()); rest.size() > word;) {
    const Address address = load<uint64_t>(rest.substr(0, word));
    const std::string_view source = rest.substr(word, rest.find('\0', word) - word);
    rest.remove_prefix(std::min(rest.size(), word + source.size() + 1));
    // The linker dropped its function.
    if (address == 0) continue;
    const std::optional<std::string> name = unquote(source);
    names.push_back({name ? std::optional(printable(*name)) : std::nullopt, test_that_owns(image, address)});
  }
  return names;
}

}  // namespace manx
