// unwinder.hpp: walks a 32-bit ARM stack from the host, with the image's call-frame information.
//
// libdw's own unwinder knows neither Cortex-M exception frames nor a stack whose top was never written.
#pragma once
#include <cstdint>
#include <functional>

#include <array>
#include "elf/debug_info.hpp"

namespace manx {

struct ArmRegisters {
  enum { sp = 13, lr = 14, pc = 15 };

  std::array<std::optional<uint32_t>, 16> r;
  std::optional<uint32_t> process_stack;
  bool pc_is_return_address = false;
  // The processor could not push its exception frame, so the pc of the fault is lost.
  bool stacking_failed = false;
  // The firmware's own fault handler may have called Manx, and is not where the fault was.
  bool is_in_fault_handler = false;
};

// A word of the target's memory, if it can be read.
using ReadWord = std::function<std::optional<uint32_t>(Address)>;

constexpr size_t max_stack_frames = 64;

// Innermost first. For a caller, the address is within its call instruction.
std::vector<Address> unwind_arm(ArmRegisters registers, const ElfFile& elf, DebugInfo& debug_info,
                                const ReadWord& read);

}  // namespace manx
