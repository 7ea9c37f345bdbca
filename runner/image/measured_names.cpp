#include "image/measured_names.hpp"

#include <algorithm>
#include <cstdint>

#include "image/symbol_names.hpp"
#include "support/text.hpp"

namespace manx {
namespace {

const Test* test_that_owns(const Image& image, Address address) {
  const Symbol* function = image.elf().function_at(address);
  return function != nullptr ? image.find(written_name(demangle(std::string(function->name))).value_or(""))
                             : nullptr;
}

}  // namespace

// Each record is an address, and the source of the name.
std::vector<MeasuredName> measured_names(const Image& image) {
  const std::span<char> section = image.elf().section(MANX_SECTION_MEASURES);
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
  for (const auto& part : image.parts()) {
    for (const auto& [name, test] : measured_names(*part))
      names.push_back({name, test != nullptr ? image.find(test->name) : nullptr});
  }
  return names;
}

}  // namespace manx
