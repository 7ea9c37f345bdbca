#include "cli/image_warnings.hpp"

#include <fmt/format.h>
#include <algorithm>
#include "processor/arm/branches.hpp"
#include "system/notices.hpp"

namespace manx {
namespace {

constexpr size_t hard_fault_vector = 3;
constexpr size_t undefined_vector = 1;

// It has no fixed name, and a boot header may come before it. But it is aligned, and starts with a stack
// pointer and the address of Thumb code.
std::optional<uint32_t> hard_fault_handler(const ElfFile& elf, const std::vector<Segment>& segments) {
  constexpr size_t alignment = 128;
  for (const Segment& segment : segments) {
    for (size_t at = -segment.address % alignment; at + 8 <= segment.bytes.size(); at += alignment) {
      const auto vector = [&](size_t number) {
        return load<uint32_t>(segment.bytes.substr(std::min(at + 4 * number, segment.bytes.size())));
      };
      if (vector(0) != 0 && vector(0) % 4 == 0 && vector(1) % 2 == 1 && elf.is_code(vector(1)))
        return vector(hard_fault_vector);
    }
  }
  return std::nullopt;
}

}  // namespace

// A handler may log first, or be a few lines of assembly that call C.
void warn_about(const Image& image) {
  const ElfFile& elf = image.elf();
  const std::vector<Segment> segments = elf.is_arm() ? elf.constant_segments() : std::vector<Segment>();
  if (segments.empty() || !elf.address_of("manx_main")) return;
  const auto say = [&](const std::string& cause, std::string_view next) {
    warn({image.path()}, "fault capture is not installed, so a crash may show as a timeout\n  " + cause,
         next);
  };
  constexpr std::string_view entries[] = {"manx_fault_entry", "manx_undefined_entry"};
  if (image.processor() == "arm7") {
    if (leads_to(elf, static_cast<uint32_t>(segments.front().address + 4 * undefined_vector), entries))
      return;
    return say("the Undefined vector does not lead to Manx",
               "point the vectors at Undef_Handler, PAbt_Handler and DAbt_Handler, and link Manx's objects "
               "before the start-up code");
  }
  const std::optional<uint32_t> handler = hard_fault_handler(elf, segments);
  if (!handler || leads_to(elf, *handler, entries)) return;
  const Symbol* function = elf.function_at(*handler & ~1U);
  say(fmt::format("the HardFault vector leads to {}, and never to manx_fault_entry",
                  function != nullptr ? std::string(function->name) : fmt::format("{:#010x}", *handler)),
      "end your handler with manx_fault_entry(); if it is a vendor's weak one, link Manx's objects before "
      "it");
}

}  // namespace manx
