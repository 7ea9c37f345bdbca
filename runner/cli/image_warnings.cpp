#include "cli/image_warnings.hpp"

#include <fmt/core.h>

#include <set>

#include "support/text.hpp"

namespace manx {
namespace {

constexpr size_t hard_fault_vector = 3;
constexpr size_t undefined_vector = 1;
constexpr size_t most_functions_followed = 1000;

uint32_t word_at(const ElfFile& elf, Address address) { return load<uint32_t>(elf.bytes_from(address)); }

int32_t sign_extended(uint32_t value, int bits) {
  return static_cast<int32_t>(value << (32 - bits)) >> (32 - bits);
}

// Addresses here are as a BX takes them: odd for Thumb code.
struct Instruction {
  size_t size = 4;
  std::optional<uint32_t> target;  // where it branches, or the word that it loads
  bool ends_flow = false;
};

Instruction decode_thumb(const ElfFile& elf, uint32_t at) {
  const uint32_t first = word_at(elf, at) & 0xffff;
  const uint32_t second = word_at(elf, at) >> 16;
  const uint32_t literals = (at + 4) & ~3U;
  if (first >> 11 == 0x1c)
    return {2, at + 5 + static_cast<uint32_t>(sign_extended(first << 1, 12)), true};               // B
  if (first >> 11 == 0x09) return {2, word_at(elf, literals + 4 * (first & 0xff))};                // LDR
  if (first >> 11 < 0x1d) return {2, std::nullopt, first >> 7 == 0x8e};                            // BX
  if (first == 0xf8df) return {4, word_at(elf, literals + (second & 0xfff)), second >> 12 == 15};  // LDR.W
  if (first >> 11 != 0x1e || (second & 0x9000) != 0x9000) return {};
  // B.W and BL
  const uint32_t sign = first >> 10 & 1;
  const uint32_t offset = sign << 24 | (~(second >> 13 ^ sign) & 1) << 23 |
                          (~(second >> 11 ^ sign) & 1) << 22 | (first & 0x3ff) << 12 | (second & 0x7ff) << 1;
  return {4, at + 5 + static_cast<uint32_t>(sign_extended(offset, 25)), (second & 0x4000) == 0};
}

Instruction decode_arm(const ElfFile& elf, uint32_t at) {
  const uint32_t word = word_at(elf, at);
  if ((word >> 25 & 7) == 5)  // B and BL
    return {4, at + 8 + static_cast<uint32_t>(sign_extended(word << 2, 26)), word >> 24 == 0xea};
  if ((word & 0x0fff0000) == 0x059f0000)  // LDR
    return {4, word_at(elf, at + 8 + (word & 0xfff)), (word >> 12 & 15) == 15};
  return {4, std::nullopt, word >> 4 == 0xe12fff1};  // BX
}

// A handler may log first, or be a few lines of assembly that call C. Assembly often has no size, and
// then runs to its first jump.
bool leads_to(const ElfFile& elf, uint32_t handler, std::span<const std::string_view> entries) {
  std::set<uint32_t> seen{handler};
  std::deque<uint32_t> waiting{handler};
  for (; !waiting.empty() && seen.size() < most_functions_followed; waiting.pop_front()) {
    const bool is_thumb = (waiting.front() & 1) != 0;
    uint32_t at = waiting.front() & ~1U;
    Address end = 0;
    for (const Symbol& function : elf.functions_starting_at(at)) {
      if (std::ranges::count(entries, function.name) != 0) return true;
      if (function.size != 0) end = at + function.size;
    }
    for (const Address last = end != 0 ? end : at + 256; at < last && elf.is_code(at);) {
      const Instruction instruction = is_thumb ? decode_thumb(elf, at) : decode_arm(elf, at);
      const uint32_t target = instruction.target.value_or(0);
      if (target != 0 && elf.is_code(target) && seen.insert(target).second) waiting.push_back(target);
      if (end == 0 && instruction.ends_flow) break;
      at += static_cast<uint32_t>(instruction.size);
    }
  }
  return false;
}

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

// Empty if faults reach Manx, or if the file does not tell.
std::string what_is_wrong(const Image& image) {
  const ElfFile& elf = image.elf();
  std::vector<Segment> segments = elf.constant_segments();
  std::ranges::sort(segments, {}, &Segment::address);
  if (segments.empty() || !elf.address_of("manx_main")) return "";
  if (image.processor() == "arm7") {
    constexpr std::string_view entries[] = {"manx_undefined_entry", "manx_fault_entry"};
    const auto vector = static_cast<uint32_t>(segments.front().address + 4 * undefined_vector);
    if (leads_to(elf, vector, entries)) return "";
    return "the Undefined vector does not lead to Manx\n"
           "  next: point the vectors at Undef_Handler, PAbt_Handler and DAbt_Handler, and link Manx's "
           "objects before the start-up code";
  }
  constexpr std::string_view entries[] = {"manx_fault_entry"};
  const std::optional<uint32_t> handler = hard_fault_handler(elf, segments);
  if (!handler || leads_to(elf, *handler, entries)) return "";
  const Symbol* function = elf.function_at(*handler & ~1U);
  return fmt::format(
      "the HardFault vector leads to {}, and never to manx_fault_entry\n"
      "  next: end your handler with manx_fault_entry(); if it is a vendor's weak one, link Manx's objects "
      "before it",
      function != nullptr ? std::string(function->name) : fmt::format("{:#010x}", *handler));
}

}  // namespace

void warn_about(const Image& image) {
  if (!image.elf().is_arm()) return;
  const std::string cause = what_is_wrong(image);
  if (cause.empty()) return;
  const std::string warning =
      fmt::format("{}: warning: fault capture is not installed, so a crash may show as a timeout\n  {}\n",
                  image.path(), cause);
  std::fputs(printable(warning).c_str(), stderr);
}

}  // namespace manx
