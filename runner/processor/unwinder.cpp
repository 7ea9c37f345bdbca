#include "processor/unwinder.hpp"

#include <dwarf.h>

#include <algorithm>
#include <cstdlib>
#include <iterator>
#include <memory>

namespace manx {

// A function pushes its return address last, just below its caller's frame.
bool Unwinder::find_caller_by_search() {
  constexpr uint32_t max_bytes = 16384;
  const uint32_t first = state_.registers[convention_.stack_pointer].value_or(0) & ~3U;
  for (uint32_t slot = first; slot - first < max_bytes; slot += 4) {
    const std::optional<uint32_t> word = core_.read(slot);
    if (!word || !follows_call(*word)) continue;
    state_ = {.pc = word, .pc_is_return_address = true};
    state_.registers[convention_.stack_pointer] = slot + 4;
    state_.registers[convention_.frame_pointers.front()] = core_.read(slot - 4);
    return true;
  }
  return false;
}

// Compilers give the frame address as a register plus a constant, and saved registers as offsets from it.
bool Unwinder::step_by_frame_rules(Dwarf_Frame* frame) {
  auto& registers = state_.registers;
  Dwarf_Op* ops = nullptr;
  size_t count = 0;
  if (dwarf_frame_cfa(frame, &ops, &count) != 0 || count != 1 || ops[0].atom != DW_OP_bregx ||
      ops[0].number >= registers.size() || !registers[ops[0].number]) {
    return false;
  }
  const auto base = static_cast<uint32_t>(*registers[ops[0].number] + ops[0].number2);
  const auto restore = [&](size_t number) {
    std::array<Dwarf_Op, 3> room{};
    if (dwarf_frame_register(frame, static_cast<int>(number), room.data(), &ops, &count) != 0 || count == 0)
      return true;
    if (ops[0].atom != DW_OP_call_frame_cfa) return false;
    registers[number] = core_.read(static_cast<uint32_t>(base + (count > 1 ? ops[1].number : 0)));
    return true;
  };
  registers[convention_.stack_pointer] = base;
  return std::ranges::all_of(convention_.frame_pointers, restore) && restore(convention_.return_address);
}

bool Unwinder::step_to_caller(Address address) {
  Dwarf_Frame* found = nullptr;
  if (core_.elf.is_code(address) &&
      (dwarf_cfi_addrframe(core_.debug_info.call_frames(), address, &found) == 0 ||
       dwarf_cfi_addrframe(exception_rules_.get(), address, &found) == 0)) {
    const std::unique_ptr<Dwarf_Frame, decltype(&free)> frame(found, free);
    if (!step_by_frame_rules(found) || has_no_caller(address)) return false;
  }
  // With no rules, the innermost frame is taken for a leaf, as after a jump to nowhere.
  state_.pc = std::exchange(state_.registers[convention_.return_address], std::nullopt);
  state_.pc_is_return_address = true;
  // Assembly, such as libgcc's division, may push the return address without saying so.
  if (!state_.pc) return find_caller_by_search();
  return is_exception_return(*state_.pc) || follows_call(*state_.pc);
}

std::vector<StackFrame> Unwinder::unwind(const State& innermost) {
  state_ = innermost;
  for (size_t step = 0; step < max_stack_frames && state_.pc; ++step) {
    if (state_.pc_is_return_address && is_exception_return(*state_.pc)) {
      if (!pop_exception_frame()) break;
      continue;
    }
    calls_.push_back(core_.elf.code_address(*state_.pc) - (state_.pc_is_return_address ? 1 : 0));
    if (!step_to_caller(calls_.back())) break;
  }
  std::vector<StackFrame> frames;
  for (const Address address : calls_)
    std::ranges::copy(core_.debug_info.frames_at(address), std::back_inserter(frames));
  return frames;
}

}  // namespace manx
