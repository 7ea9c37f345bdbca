#include "processor/arm/branches.hpp"

#include <algorithm>
#include <deque>
#include <set>

namespace manx {
namespace {

constexpr size_t max_functions_followed = 1000;

uint32_t code_word(const ElfFile& elf, Address address) { return load<uint32_t>(elf.bytes_from(address)); }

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
  const uint32_t first = code_word(elf, at) & 0xffff;
  const uint32_t second = code_word(elf, at) >> 16;
  const uint32_t literals = (at + 4) & ~3U;
  if (first >> 11 == 0x1c)
    return {2, at + 5 + static_cast<uint32_t>(sign_extended(first << 1, 12)), true};                 // B
  if (first >> 11 == 0x09) return {2, code_word(elf, literals + 4 * (first & 0xff))};                // LDR
  if (first >> 11 < 0x1d) return {2, std::nullopt, first >> 7 == 0x8e};                              // BX
  if (first == 0xf8df) return {4, code_word(elf, literals + (second & 0xfff)), second >> 12 == 15};  // LDR.W
  if (first >> 11 != 0x1e || (second & 0x9000) != 0x9000) return {};
  // B.W and BL
  const uint32_t sign = first >> 10 & 1;
  const uint32_t offset = sign << 24 | (~(second >> 13 ^ sign) & 1) << 23 |
                          (~(second >> 11 ^ sign) & 1) << 22 | (first & 0x3ff) << 12 | (second & 0x7ff) << 1;
  return {4, at + 5 + static_cast<uint32_t>(sign_extended(offset, 25)), (second & 0x4000) == 0};
}

Instruction decode_arm(const ElfFile& elf, uint32_t at) {
  const uint32_t word = code_word(elf, at);
  if ((word >> 25 & 7) == 5)  // B and BL
    return {4, at + 8 + static_cast<uint32_t>(sign_extended(word << 2, 26)), word >> 24 == 0xea};
  if ((word & 0x0fff0000) == 0x059f0000)  // LDR
    return {4, code_word(elf, at + 8 + (word & 0xfff)), (word >> 12 & 15) == 15};
  return {4, std::nullopt, word >> 4 == 0xe12fff1};  // BX
}

}  // namespace

// Assembly often has no size, and then runs to its first jump.
bool leads_to(const ElfFile& elf, uint32_t start, std::string_view name) {
  std::set<uint32_t> seen{start};
  std::deque<uint32_t> waiting{start};
  for (; !waiting.empty() && seen.size() < max_functions_followed; waiting.pop_front()) {
    const bool is_thumb = (waiting.front() & 1) != 0;
    uint32_t at = waiting.front() & ~1U;
    Address end = 0;
    for (const Symbol& function : elf.functions_starting_at(at)) {
      if (function.name == name) return true;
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

}  // namespace manx
