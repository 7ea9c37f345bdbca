#include "processor/unwinder.hpp"

#include <dwarf.h>
#include <algorithm>
#include <memory>
#include <utility>

namespace manx {
namespace {

enum { sp = ArmRegisters::sp, lr = ArmRegisters::lr, pc = ArmRegisters::pc };

bool is_exception_return(uint32_t address) { return address >= 0xffffff00; }

// A true return address has a call before it. This keeps stale or overwritten words out of a backtrace.
bool follows_call(const ElfFile& elf, uint32_t address) {
  const uint32_t start = (address & ~1U) - 4;
  if (elf.function_at(start + 2) == nullptr) return false;
  const auto word = load<uint32_t>(elf.bytes_from(start));
  if ((address & 1) != 0)
    return (word & 0xc000f800) == 0xc000f000 || (word >> 16 & 0xff87) == 0x4780;  // BL, BLX
  return (word & 0x0f000000) == 0x0b000000 || (word & 0x0fffffd0) == 0x012fff10;  // BL, BX
}

// Finds the innermost caller when the pc is lost. A function pushes lr last, just below its caller's frame.
bool find_caller_by_search(ArmRegisters& registers, const ElfFile& elf, const ReadWord& read) {
  constexpr uint32_t max_bytes = 16384;
  const uint32_t first = registers.r[sp].value_or(0) & ~3U;
  for (uint32_t slot = first; slot - first < max_bytes; slot += 4) {
    const std::optional<uint32_t> word = read(slot);
    if (!word || (*word & 1) == 0 || !follows_call(elf, *word)) continue;
    registers.r = {};
    registers.r[pc] = word;
    registers.r[sp] = slot + 4;
    registers.r[7] = read(slot - 4);
    registers.pc_is_return_address = true;
    return true;
  }
  return false;
}

bool pop_exception_frame(ArmRegisters& registers, const ElfFile& elf, const ReadWord& read) {
  const uint32_t how = *registers.r[pc];
  if ((how & 4) != 0) registers.r[sp] = registers.process_stack;
  if (!registers.r[sp]) return false;
  const uint32_t frame = *registers.r[sp];
  if (std::exchange(registers.stacking_failed, false) || !read(frame))
    return find_caller_by_search(registers, elf, read);
  const std::optional<uint32_t> status = read(frame + 28);
  registers.r[lr] = read(frame + 20);
  registers.r[pc] = read(frame + 24);
  const uint32_t frame_bytes = (how & 0x10) != 0 ? 32 : 104;  // more with floating-point registers
  registers.r[sp] = frame + frame_bytes + ((status.value_or(0) & 0x200) != 0 ? 4 : 0);
  registers.pc_is_return_address = false;
  return registers.r[pc].has_value();
}

// ARM compilers give the frame address as a register plus a constant, and saved registers as offsets from it.
bool step_by_frame_rules(ArmRegisters& registers, Dwarf_Frame* frame, const ReadWord& read) {
  Dwarf_Op* ops = nullptr;
  size_t count = 0;
  if (dwarf_frame_cfa(frame, &ops, &count) != 0 || count != 1 || ops[0].atom != DW_OP_bregx ||
      ops[0].number >= registers.r.size() || !registers.r[ops[0].number]) {
    return false;
  }
  const auto base = static_cast<uint32_t>(*registers.r[ops[0].number] + ops[0].number2);
  for (const int number : {7, 11, int{lr}}) {
    std::array<Dwarf_Op, 3> room{};
    if (dwarf_frame_register(frame, number, room.data(), &ops, &count) != 0 || count == 0) continue;
    if (ops[0].atom != DW_OP_call_frame_cfa) return false;
    registers.r[static_cast<size_t>(number)] =
        read(static_cast<uint32_t>(base + (count > 1 ? ops[1].number : 0)));
  }
  registers.r[sp] = base;
  return true;
}

bool step_to_caller(ArmRegisters& registers, Address address, const ElfFile& elf, Dwarf_CFI* rules,
                    const ReadWord& read) {
  Dwarf_Frame* found = nullptr;
  if (elf.is_code(address) && dwarf_cfi_addrframe(rules, address, &found) == 0) {
    const std::unique_ptr<Dwarf_Frame, decltype(&free)> frame(found, free);
    if (!step_by_frame_rules(registers, found, read)) return false;
  }
  // Assembly, such as libgcc's division, may push lr without saying so.
  if (!registers.r[lr]) return find_caller_by_search(registers, elf, read);
  // With no rules, the innermost frame is taken for a leaf, as after a jump to nowhere.
  registers.r[pc] = std::exchange(registers.r[lr], std::nullopt);
  registers.pc_is_return_address = true;
  return registers.r[pc] && (is_exception_return(*registers.r[pc]) || follows_call(elf, *registers.r[pc]));
}

}  // namespace

std::vector<Address> unwind_arm(ArmRegisters registers, const ElfFile& elf, DebugInfo& debug_info,
                                const ReadWord& read) {
  std::vector<Address> stack;
  for (size_t step = 0; step < max_stack_frames && registers.r[pc]; ++step) {
    if (registers.pc_is_return_address && is_exception_return(*registers.r[pc])) {
      if (std::exchange(registers.is_in_fault_handler, false)) stack.clear();
      if (!pop_exception_frame(registers, elf, read)) break;
      continue;
    }
    const Address address = (*registers.r[pc] & ~1U) - (registers.pc_is_return_address ? 1 : 0);
    stack.push_back(address);
    if (!step_to_caller(registers, address, elf, debug_info.call_frames(), read)) break;
  }
  return stack;
}

}  // namespace manx
