// processor.cpp: ARMv4T and ARMv5. A halt's extra words are lr, r7 and r11.
#include "processor/processor.hpp"

#include <fmt/format.h>

#include "processor/arm/arm_unwinder.hpp"
#include "processor/arm/branches.hpp"
#include "processor/arm/family.hpp"

namespace manx {
namespace {

enum Arm7Vector : uint64_t { undefined_vector = 1, prefetch_abort_vector = 3, data_abort_vector = 4 };

// The core has no halting instruction, so a breakpoint waits at its SVC vector.
constexpr std::string_view arm7_script = R"tcl(
set manx_call_registers {r0 r1}

proc manx_register_names {} {
  set bank [lindex {usr fiq irq svc - - - abt - - - und - - - usr} [expr {[manx_register cpsr] & 15}]]
  list r0 r1 r2 r3 r4 r5 r6 r7 r8 r9 r10 r11 r12 sp_$bank lr_$bank pc
}

# While an LPC2000 is in its boot loader, the first 64 bytes show the ROM. MEMMAP brings the flash back.
proc manx_map_flash {} {
  foreach bank [flash list] {
    if {"lpc2000" in [list {*}$bank]} { mwb 0xe01fc040 1 }
  }
}

proc manx_set_trap {} { catch {rbp 8}; bp 8 4 hw }
proc manx_is_at_trap {pc} { expr {$pc == 8} }

proc manx_is_at_call {pc} {
  if {$pc != 8} { return 0 }
  set after [manx_register lr_svc]
  if {[manx_register spsr_svc] & 0x20} { return [expr {[read_memory [expr {$after - 2}] 16 1] == 0xdfab}] }
  expr {([read_memory [expr {$after - 4}] 32 1] & 0xfffffff) == 0xf123456}
}

proc manx_return {pc result} {
  set status [manx_register spsr_svc]
  set_reg [list r0 $result pc [manx_register lr_svc] cpsr $status]
  arm core_state [lindex {arm thumb} [expr {$status >> 5 & 1}]]
}
)tcl";

class Arm7 : public Processor {
 public:
  Arm7()
      : Processor({.name = "arm7",
                   .elf_machines = {EM_ARM},
                   .family = arm_family(),
                   .label_reach = 4,
                   .patched_bytes = 32,
                   .sp = ArmUnwinder::sp,
                   .pc = ArmUnwinder::pc,
                   .register_count = ArmUnwinder::register_count,
                   .fault_function = "manx_arch_report",
                   .has_two_breakpoints = true,
                   .halts_for_memory = true,
                   .qemu = "qemu-system-arm",
                   .qemu_package = "qemu-system-arm",
                   .openocd_script = arm7_script}) {}

  [[nodiscard]] std::vector<StackFrame> backtrace(const StoppedCore& core) const override {
    ArmUnwinder unwinder(core);
    Unwinder::State state = unwinder.first_state();
    if (core.halt) state.registers[ArmUnwinder::arm_fp] = core.halt->extra[2];
    if (core.halt && cause_of(*core.halt) == MANX_CAUSE_EXCEPTION) {
      state.registers[ArmUnwinder::lr] = core.halt->extra[0];
      state.pc_is_return_address = false;
    }
    return unwinder.unwind(state);
  }

  [[nodiscard]] std::string describe_fault(const Halt& halt, const FaultClues& clues) const override {
    switch (halt.cause >> 8) {
      case undefined_vector:
        return "undefined instruction: Undefined mode";
      case prefetch_abort_vector:
        return fmt::format("jump to nowhere, {}: Prefetch Abort", at_address(halt.pc));
      case data_abort_vector:  // detail: the MMU's fault status, or 0
        return fmt::format("{}{}: Data Abort",
                           clues.has_overflowed_stack ? "stack overflow" : "bad memory access",
                           halt.detail != 0 ? ' ' + at_address(halt.address) : "");
      default:  // detail: CPSR
        return fmt::format("an exception or interrupt has no handler: mode {:#04x}", halt.detail & 0x1f);
    }
  }

  // The core survives a second abort, and its stack may be anywhere.
  [[nodiscard]] AddressRange likely_stack(const ElfFile& /*elf*/,
                                          const std::optional<Halt>& halt) const override {
    return halt ? AddressRange{halt->sp, halt->sp + 4096} : AddressRange();
  }

  [[nodiscard]] std::optional<MissingHandler> check_fault_handlers(const ElfFile& elf) const override {
    const std::vector<Segment> segments = elf.constant_segments();
    if (segments.empty()) return std::nullopt;
    const auto vector = static_cast<uint32_t>(segments.front().address + 4 * undefined_vector);
    if (leads_to(elf, vector, "manx_undefined_entry") || leads_to(elf, vector, "manx_fault_entry"))
      return std::nullopt;
    return MissingHandler{"the Undefined vector does not lead to Manx",
                          "point the vectors at Undef_Handler, PAbt_Handler and DAbt_Handler, and link "
                          "Manx's objects before the start-up code"};
  }

  [[nodiscard]] std::string openocd_entry(const ElfFile& elf) const override {
    const std::vector<Segment> segments = elf.constant_segments();
    if (segments.empty()) return "";
    return fmt::format("arm core_state arm; set_reg {{cpsr 0xd3 pc {}}}", segments.front().address);
  }
};

}  // namespace

const Processor& arm7_processor() {
  static const Arm7 processor;
  return processor;
}

}  // namespace manx
