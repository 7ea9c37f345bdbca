#include "processor/arm/arm_unwinder.hpp"

#include <algorithm>

namespace manx {

Unwinder::State ArmUnwinder::first_state() const {
  State state;
  if (const std::optional<Halt>& halt = core_.halt) {
    state.pc = halt->pc;
    state.registers[sp] = halt->sp;
    state.registers[thumb_fp] = halt->extra[1];
    state.pc_is_return_address = true;
  } else if (core_.registers.size() >= register_count) {
    std::copy_n(core_.registers.begin(), register_count, state.registers.begin());
    state.pc = core_.registers[pc];
  }
  return state;
}

bool ArmUnwinder::follows_call(uint32_t address) const {
  const uint32_t start = (address & ~1U) - 4;
  if (core_.elf.function_at(start + 2) == nullptr) return false;
  const auto word = load<uint32_t>(core_.elf.bytes_from(start));
  if ((address & 1) != 0)
    return (word & 0xc000f800) == 0xc000f000 || (word >> 16 & 0xff87) == 0x4780;  // BL, BLX
  return (word & 0x0f000000) == 0x0b000000 || (word & 0x0fffffd0) == 0x012fff10;  // BL, BX
}

}  // namespace manx
