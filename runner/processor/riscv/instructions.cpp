#include "processor/riscv/instructions.hpp"

#include <algorithm>
#include <initializer_list>

#include "support/bytes.hpp"

namespace manx::riscv {
namespace {

// A jump's offset is scattered. `places` gives the bit of the offset that each bit of the instruction is,
// from the instruction's bit `top` down. The first is the sign.
int32_t gather_offset(uint32_t instruction, int top, std::initializer_list<int> places) {
  int32_t offset = 0;
  for (const int place : places) offset |= static_cast<int32_t>(instruction >> top-- & 1) << place;
  const int32_t sign = 1 << *places.begin();
  return (offset ^ sign) - sign;
}

}  // namespace

bool ends_with_call(std::string_view code) {
  if (code.size() < 2) return false;
  const auto half = load<uint16_t>(code.substr(code.size() - 2));
  if ((half & 0xe003) == 0x2001 || ((half & 0xf07f) == 0x9002 && half != 0x9002))
    return true;  // C.JAL, C.JALR
  const uint32_t word = code.size() < 4 ? 0 : load<uint32_t>(code.substr(code.size() - 4));
  return (word & 0xfff) == 0x0ef || (word & 0x7fff) == 0x00e7;  // JAL, JALR
}

std::optional<int32_t> jump_distance(std::string_view code) {
  const auto word = load<uint32_t>(code);
  if ((word & 0xe003) == 0xa001) return gather_offset(word, 12, {11, 4, 9, 8, 10, 6, 7, 3, 2, 1, 5});
  if ((word & 0xfff) != 0x06f) return std::nullopt;
  return gather_offset(word, 31, {20, 10, 9, 8, 7, 6, 5, 4, 3, 2, 1, 11, 19, 18, 17, 16, 15, 14, 13, 12});
}

bool returns_from_trap(std::string_view code) {
  for (; !code.empty(); code.remove_prefix(std::min<size_t>((code[0] & 3) == 3 ? 4 : 2, code.size()))) {
    if (load<uint32_t>(code) == 0x30200073) return true;
  }
  return false;
}

bool starts_with_write_to_mtvec(std::string_view code) {
  return (load<uint32_t>(code) & 0xfff0707f) == 0x30501073;  // CSRRW
}

}  // namespace manx::riscv
