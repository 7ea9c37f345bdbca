// processor.cpp: 32-bit RISC-V, in machine mode.
#include "processor/processor.hpp"

#include <elf.h>
#include <fmt/format.h>

#include "processor/riscv/backtrace.hpp"
#include "processor/riscv/faults.hpp"
#include "processor/riscv/instructions.hpp"

namespace manx {
namespace {

// It follows OpenOCD 0.12's source, and has met no RISC-V debug module. That OpenOCD reads a RISC-V register
// only when it is forced to, and halts the core at any ebreak. A semihosting call has a shift on each side.
constexpr std::string_view riscv_script = R"tcl(
set manx_call_registers {a0 a1}
proc manx_register {name} { lindex [get_reg -force [list $name]] 1 }

proc manx_register_names {} {
  list zero ra sp gp tp t0 t1 t2 fp s1 a0 a1 a2 a3 a4 a5 a6 a7 s2 s3 s4 s5 s6 s7 s8 s9 s10 s11 t3 t4 t5 t6 pc
}

proc manx_is_at_call {pc} {
  expr {[read_memory [expr {$pc - 4}] 16 6] eq "0x1013 0x1f0 0x73 0x10 0x5013 0x4070"}
}

proc manx_return {pc result} { set_reg [list a0 $result pc [expr {$pc + 4}]] }
)tcl";

const ProcessorFamily* riscv_family() {
  static const ProcessorFamily family{.is_call =
                                          [](const Relocation& relocation) {
                                            return relocation.type == R_RISCV_CALL ||
                                                   relocation.type == R_RISCV_CALL_PLT ||
                                                   relocation.type == R_RISCV_JAL ||
                                                   relocation.type == R_RISCV_RVC_JUMP;
                                          },
                                      .empty_loops = {"\x01\xa0", {"\x6f\0\0\0", 4}, {"\x01\0\xfd\xbf", 4}},
                                      .tools = {"riscv64-unknown-elf-",
                                                "gcc-riscv64-unknown-elf",
                                                "binutils-riscv64-unknown-elf",
                                                {{"picolibc.specs", "picolibc-riscv64-unknown-elf"}}}};
  return &family;
}

// Start-up code in assembly often has no symbols of functions, so this looks at every place.
std::optional<Address> firmwares_write_to_mtvec(const ElfFile& elf) {
  for (const Segment& segment : elf.constant_segments()) {
    for (size_t at = 0; at < segment.bytes.size(); at += 2) {
      const Address address = segment.address + at;
      if (!riscv::starts_with_write_to_mtvec(segment.bytes.substr(at)) || !elf.is_code(address)) continue;
      const Symbol* function = elf.function_at(address);
      if (function == nullptr || !function->name.starts_with("manx_arch_start")) return address;
    }
  }
  return std::nullopt;
}

class Riscv : public Processor {
 public:
  Riscv()
      : Processor({.name = "riscv",
                   .elf_machines = {EM_RISCV},
                   .family = riscv_family(),
                   // A jump and a call may each be 2 bytes, so a label that is not exact needs its line.
                   .label_reach = 0,
                   .sp = riscv::sp,
                   .pc = riscv::pc,
                   .register_count = riscv::register_count,
                   .fault_function = "manx_arch_stop",
                   .qemu = "qemu-system-riscv32",
                   .qemu_package = "qemu-system-misc",
                   .openocd_script = riscv_script}) {}

  [[nodiscard]] std::vector<StackFrame> backtrace(const StoppedCore& core) const override {
    return riscv::backtrace(core);
  }

  [[nodiscard]] std::vector<StackFrame> backtrace_of_task(const StoppedCore& core, Address /*stack_top*/,
                                                          IsWanted is_wanted) const override {
    return riscv::backtrace_of_task(core, is_wanted);
  }

  [[nodiscard]] std::string describe_fault(const Halt& halt, const FaultClues& clues) const override {
    return riscv::describe_trap(halt, clues);
  }

  // The stack mostly lies above the variables, and linker scripts have a few names for its top.
  [[nodiscard]] AddressRange likely_stack(const ElfFile& elf,
                                          const std::optional<Halt>& /*halt*/) const override {
    constexpr Address max_stack_bytes = 16 << 20;
    for (const char* symbol : {"__stack", "__stack_top", "_estack", "_sp", "__StackTop"}) {
      const Address top = elf.address_of(symbol).value_or(0);
      for (const AddressRange& range : elf.writable_ranges()) {
        if (top > range.first && top - range.first < max_stack_bytes) return {range.first, top};
      }
    }
    return {};
  }

  // The linker keeps manx_fault_entry only if something leads to it. Manx takes an mtvec that nobody has set.
  [[nodiscard]] std::optional<MissingHandler> check_fault_handlers(const ElfFile& elf) const override {
    if (elf.address_of("manx_fault_entry")) return std::nullopt;
    const std::optional<Address> write = firmwares_write_to_mtvec(elf);
    if (!write) return std::nullopt;
    return MissingHandler{
        fmt::format("the firmware sets mtvec, at {:#010x}, and nothing leads to manx_fault_entry", *write),
        "make your trap handler jump to manx_fault_entry, or call it, for each exception that it does not "
        "expect"};
  }

  [[nodiscard]] std::string openocd_entry(const ElfFile& elf) const override {
    const std::vector<Segment> segments = elf.constant_segments();
    return segments.empty() ? "" : fmt::format("set_reg {{pc {}}}", segments.front().address);
  }
};

}  // namespace

const Processor& riscv_processor() {
  static const Riscv processor;
  return processor;
}

}  // namespace manx
