#include "crash/stack_copy.hpp"

#include <dwarf.h>

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstdlib>
#include <iterator>
#include <map>
#include <memory>
#include <optional>

namespace manx {
namespace {

class CopyUnwinder {
 public:
  CopyUnwinder(std::string_view copy, const ElfFile& elf, DebugInfo& debug_info)
      : copy_(copy), elf_(elf), debug_frames_(debug_info.call_frames()) {}

  // The return addresses from `site` on.
  std::vector<Address> unwind(Address site) {
    const Address load_offset = word(caller_index) - site;
    Address pc = word(pc_index) - load_offset;
    const Symbol* function = elf_.function_at(elf_.code_address(pc) - 1);
    // At a function's entry, every processor's frame address is counted from its stack pointer.
    const Rules at_entry = function != nullptr ? rules_at(function->address) : Rules(nullptr, free);
    const std::optional<Dwarf_Op> from_entry = frame_address_rule(at_entry);
    const std::optional<Dwarf_Op> from_pc = frame_address_rule(rules_at(elf_.code_address(pc) - 1));
    if (!from_entry || !from_pc) return {};
    registers_[from_pc->number] = word(frame_index);

    std::vector<Address> returns;
    for (size_t depth = 0; depth < copy_.size() / elf_.word_bytes(); ++depth) {
      const std::optional<Address> next = step(rules_at(elf_.code_address(pc) - 1), from_entry->number);
      if (!next || !elf_.is_code(elf_.code_address(pc = *next - load_offset) - 1)) break;
      if (pc == site || !returns.empty()) returns.push_back(pc);
    }
    return returns;
  }

 private:
  using Rules = std::unique_ptr<Dwarf_Frame, decltype(&free)>;

  // The words of a StackCopy.
  static constexpr size_t caller_index = 0;
  static constexpr size_t pc_index = 1;
  static constexpr size_t frame_index = 2;
  static constexpr size_t first_index = 3;
  static constexpr size_t words_below_frame = 4;

  [[nodiscard]] Address word(size_t index) const {
    return load<Address>(copy_.substr(std::min(index * elf_.word_bytes(), copy_.size()), elf_.word_bytes()));
  }

  [[nodiscard]] std::optional<Address> read(Address address) const {
    const size_t bytes = elf_.word_bytes();
    const Address index = (address - word(frame_index) + words_below_frame * bytes) / bytes;
    if (index + first_index >= copy_.size() / bytes) return std::nullopt;
    return word(first_index + index) ^ (bytes == 8 ? UINT64_MAX : UINT32_MAX);
  }

  Rules rules_at(Address address) {
    Dwarf_Frame* found = nullptr;
    if (dwarf_cfi_addrframe(debug_frames_, address, &found) != 0 &&
        dwarf_cfi_addrframe(exception_frames_.get(), address, &found) != 0)
      found = nullptr;
    return {found, free};
  }

  // A register and an offset.
  static std::optional<Dwarf_Op> frame_address_rule(const Rules& rules) {
    Dwarf_Op* ops = nullptr;
    size_t count = 0;
    const bool is_plain =
        dwarf_frame_cfa(rules.get(), &ops, &count) == 0 && count == 1 && ops[0].atom == DW_OP_bregx;
    return is_plain ? std::optional(ops[0]) : std::nullopt;
  }

  // Returns the return address.
  std::optional<Address> step(const Rules& rules, uint64_t stack_pointer) {
    constexpr int register_count = 32;
    const std::optional<Dwarf_Op> rule = frame_address_rule(rules);
    if (!rule || !registers_[rule->number]) return std::nullopt;
    const Address base = *registers_[rule->number] + rule->number2;
    const auto return_register =
        static_cast<uint64_t>(dwarf_frame_info(rules.get(), nullptr, nullptr, nullptr));
    registers_[return_register].reset();
    for (int number = 0; number < register_count; ++number) {
      std::array<Dwarf_Op, 3> room{};
      Dwarf_Op* ops = nullptr;
      size_t count = 0;
      if (dwarf_frame_register(rules.get(), number, room.data(), &ops, &count) != 0 || count == 0) continue;
      const bool is_saved = ops[0].atom == DW_OP_call_frame_cfa &&
                            (count == 1 || (count == 2 && ops[1].atom == DW_OP_plus_uconst));
      registers_[static_cast<uint64_t>(number)] =
          is_saved ? read(base + (count == 2 ? ops[1].number : 0)) : std::nullopt;
    }
    registers_[stack_pointer] = base;
    return registers_[return_register];
  }

  std::string_view copy_;
  const ElfFile& elf_;
  Dwarf_CFI* debug_frames_;
  std::unique_ptr<Dwarf_CFI, decltype(&dwarf_cfi_end)> exception_frames_{dwarf_getcfi_elf(elf_.handle()),
                                                                         dwarf_cfi_end};
  std::map<uint64_t, std::optional<Address>> registers_;  // by DWARF's numbers
};

}  // namespace

std::vector<StackFrame> unwind_stack_copy(std::string_view copy, Address site, const ElfFile& elf,
                                          DebugInfo& debug_info) {
  std::vector<StackFrame> frames;
  if (copy.empty()) return frames;
  for (const Address address : CopyUnwinder(copy, elf, debug_info).unwind(site))
    std::ranges::copy(debug_info.frames_of_call(address), std::back_inserter(frames));
  return frames;
}

}  // namespace manx
