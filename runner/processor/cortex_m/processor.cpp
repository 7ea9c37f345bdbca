// processor.cpp: ARM Cortex-M.
#include "processor/processor.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <charconv>

#include "processor/arm/arm_unwinder.hpp"
#include "processor/arm/branches.hpp"
#include "processor/arm/family.hpp"
#include "processor/cortex_m/backtrace.hpp"
#include "processor/cortex_m/faults.hpp"
#include "processor/cortex_m/tasks.hpp"

namespace manx {
namespace {

constexpr size_t hard_fault_vector = 3;

constexpr std::string_view cortex_m_script = R"tcl(
set manx_call_registers {r0 r1}
proc manx_register_names {} { list r0 r1 r2 r3 r4 r5 r6 r7 r8 r9 r10 r11 r12 sp lr pc psp }
proc manx_is_at_call {pc} { expr {[read_memory $pc 16 1] == 0xbeab} }
proc manx_return {pc result} { set_reg [list r0 $result pc [expr {$pc + 2}]] }

# OpenOCD's driver for an ST-Link in HLA mode takes a locked-up core for a running one. Its other driver does
# not, and would miss a reset if DHCSR were read behind its back.
proc manx_halt_if_locked_up {} {
  if {![using_hla] || ([read_memory 0xe000edf0 32 1] & 0x80000) == 0} { return }
  halt 2000
  echo "the core is in lockup"
}

# CLIDR says whether there is a data cache, and CCR whether it is on. DCCIMVAC cleans and drops a line.
proc manx_flush_cache {address bytes} {
  if {![info exists ::manx_has_cache]} {
    set ::manx_has_cache [expr {![catch {read_memory 0xe000ed78 32 1} levels] && ($levels & 6) != 0}]
  }
  if {!$::manx_has_cache || ([read_memory 0xe000ed14 32 1] & 0x10000) == 0} { return }
  for {set line [expr {$address & ~31}]} {$line < $address + $bytes} {incr line 32} {
    write_memory 0xe000ef70 32 $line
  }
}
)tcl";

struct VectorTable {
  Address address = 0;
  std::array<uint32_t, hard_fault_vector + 1> words{};
};

// The table has no fixed name, and a boot header may come before it. But it is aligned, and starts with a
// stack pointer and the address of Thumb code.
std::optional<VectorTable> find_vectors(const ElfFile& elf) {
  constexpr size_t alignment = 128;
  for (const Segment& segment : elf.loaded_segments()) {
    for (size_t at = -segment.address % alignment; at + 8 <= segment.bytes.size(); at += alignment) {
      const auto words = load<decltype(VectorTable::words)>(segment.bytes.substr(at));
      if (words[0] != 0 && words[0] % 4 == 0 && words[1] % 2 == 1 && elf.is_code(words[1]))
        return VectorTable{segment.address + at, words};
    }
  }
  return std::nullopt;
}

class CortexM : public Processor {
 public:
  CortexM()
      : Processor({.name = "cortex_m",
                   .elf_machines = {EM_ARM},
                   .family = arm_family(),
                   .label_reach = 4,
                   .sp = ArmUnwinder::sp,
                   .pc = ArmUnwinder::pc,
                   .register_count = ArmUnwinder::register_count,
                   .qemu = "qemu-system-arm",
                   .qemu_package = "qemu-system-arm",
                   .openocd_script = cortex_m_script}) {}

  [[nodiscard]] std::vector<StackFrame> backtrace(const StoppedCore& core) const override {
    return cortex_m::backtrace(core);
  }

  [[nodiscard]] std::vector<StackFrame> backtrace_of_task(const StoppedCore& core, Address stack_top,
                                                          IsWanted is_wanted) const override {
    return cortex_m::backtrace_of_task(core, stack_top, is_wanted);
  }

  [[nodiscard]] std::string describe_fault(const Halt& halt, const FaultClues& clues) const override {
    return cortex_m::describe_exception(halt, clues);
  }

  // ICSR has IPSR's number, and needs no register name that each debugger spells in its own way.
  [[nodiscard]] std::optional<Interrupt> active_interrupt(const ReadWord& read) const override {
    const uint32_t number = read(0xe000ed04).value_or(0) & 0x1ff;
    if (number == 0) return std::nullopt;
    const uint32_t vectors = read(0xe000ed08).value_or(0);
    return Interrupt{cortex_m::exception_name(number), read(vectors + 4 * number).value_or(0) & ~1U};
  }

  // The stack ends at the first vector. It mostly lies above the variables, and else in a bank of its own,
  // such as DTCM or CCM.
  [[nodiscard]] AddressRange likely_stack(const ElfFile& elf,
                                          const std::optional<Halt>& /*halt*/) const override {
    constexpr Address max_ram_bytes = 16 << 20;
    const std::optional<VectorTable> vectors = find_vectors(elf);
    if (!vectors) return {};
    const Address top = vectors->words[0];
    Address first = top;
    for (const AddressRange& range : elf.writable_ranges()) {
      if (top >= range.end && top - range.end < max_ram_bytes) first = std::min(first, range.first);
    }
    constexpr Address bank_alignment = 64 << 10;
    return {first != top ? first : (top - 1) / bank_alignment * bank_alignment, top};
  }

  [[nodiscard]] std::vector<std::string_view> sdk_fault_handlers(const ElfFile& elf) const override {
    // As CMSIS, the Pico SDK and libopencm3 name them.
    std::vector<std::string_view> handlers{
        "HardFault_Handler",  "MemManage_Handler",  "MemoryManagement_Handler",
        "BusFault_Handler",   "UsageFault_Handler", "SecureFault_Handler",
        "isr_hardfault",      "isr_memmanage",      "isr_busfault",
        "isr_usagefault",     "isr_securefault",    "hard_fault_handler",
        "mem_manage_handler", "bus_fault_handler",  "usage_fault_handler"};
    std::erase_if(handlers, [&](std::string_view symbol) {
      const std::optional<Address> handler = elf.address_of(symbol);
      return !handler || leads_to(elf, static_cast<uint32_t>(*handler) | 1, "manx_fault_entry");
    });
    return handlers;
  }

  // A handler may log first, or be a few lines of assembly that call C.
  [[nodiscard]] std::optional<MissingHandler> check_fault_handlers(const ElfFile& elf) const override {
    const std::optional<VectorTable> vectors = find_vectors(elf);
    if (!vectors) return std::nullopt;
    const uint32_t handler = vectors->words[hard_fault_vector];
    if (leads_to(elf, handler, "manx_fault_entry")) return std::nullopt;
    const Symbol* function = elf.function_at(elf.code_address(handler));
    return MissingHandler{
        fmt::format("the HardFault vector leads to {}, and never to manx_fault_entry",
                    function != nullptr ? std::string(function->name) : fmt::format("{:#010x}", handler)),
        "end your handler with manx_fault_entry(); if it is a vendor's weak one, link Manx's objects before "
        "it"};
  }

  // Each is like "R13=20000fe0".
  [[nodiscard]] Registers registers_in_qemu_log(std::string_view log) const override {
    Registers registers(register_count);
    for (size_t number = 0; number < registers.size(); ++number) {
      const size_t at = log.rfind(fmt::format("R{:02}=", number));
      if (at == std::string_view::npos) return {};
      std::from_chars(log.begin() + at + 4, log.end(), registers[number], 16);
    }
    return registers;
  }

  // OpenOCD 0.12 names the status register xPSR, and later versions xpsr.
  [[nodiscard]] std::string openocd_entry(const ElfFile& elf) const override {
    const std::optional<VectorTable> vectors = find_vectors(elf);
    if (!vectors) return "";
    return fmt::format(
        "write_memory 0xe000ed08 32 {}; set_reg {{sp {} pc {}}}; "
        "if {{[catch {{set_reg {{xPSR 0x1000000}}}}]}} {{ set_reg {{xpsr 0x1000000}} }}",
        vectors->address, vectors->words[0], vectors->words[1] & ~1U);
  }
};

}  // namespace

const Processor& cortex_m_processor() {
  static const CortexM processor;
  return processor;
}

}  // namespace manx
