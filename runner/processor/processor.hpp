// processor.hpp: the seam between the runner and a processor.
//
// It hides registers, unwinding, the meaning of a fault, and what gdb, QEMU and OpenOCD call things. A folder
// here that has a processor.cpp implements it, and is named as its counterpart in src/arch.
#pragma once
#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "elf/debug_info.hpp"
#include "processor/family.hpp"
#include "system/processes.hpp"
#include "wire/messages.hpp"

namespace manx {

constexpr size_t max_stack_frames = 64;

// In the order of gdb's remote protocol. OpenOCD's script may add more. Empty if they cannot be read.
using Registers = std::vector<uint32_t>;

// A word of the target's RAM, if it can be read.
using ReadWord = std::function<std::optional<uint32_t>(Address)>;

// A target that has stopped. It gave its own report, or else its registers were read from outside.
struct StoppedCore {
  const ElfFile& elf;
  DebugInfo& debug_info;
  std::optional<Halt> halt;
  Registers registers;
  std::optional<ProcessId> process;
  ReadWord read;
};

// What is known of an exception besides the target's report.
struct FaultClues {
  std::span<const StackFrame> stack;
  std::string_view code;  // from the instruction that faulted
  bool has_overflowed_stack = false;
};

struct Interrupt {
  std::string name;
  Address handler = 0;
};

struct MissingHandler {
  std::string cause;
  std::string_view next;
};

struct ProcessorTraits {
  std::string_view name;
  std::vector<uint16_t> elf_machines;
  const ProcessorFamily* family = nullptr;  // every processor has one
  bool is_host = false;                     // its images run as processes

  // How far behind a return address a label may be, so that no jump and other call fit between them.
  uint64_t label_reach = 0;
  // The bytes from address 0 that a loader may patch, or a chip remap.
  Address patched_bytes = 0;

  // Places in Registers.
  size_t sp = 0;
  size_t pc = 0;
  size_t register_count = 0;

  std::string_view gdb = "gdb-multiarch";
  std::string_view fault_function =
      "manx_arch_halt";              // where gdb is to stop at any fault, if it does not by itself
  bool has_two_breakpoints = false;  // of which semihosting takes one
  bool halts_for_memory = false;     // a probe cannot read it while the core runs
  std::string_view qemu;
  std::string_view qemu_package;
  // Tcl that defines the procedures which control/openocd_script.hpp lists.
  std::string_view openocd_script;
};

class Processor : public ProcessorTraits {
 public:
  explicit Processor(ProcessorTraits traits) : ProcessorTraits(std::move(traits)) {}
  virtual ~Processor() = default;

  // Innermost first.
  [[nodiscard]] virtual std::vector<StackFrame> backtrace(const StoppedCore& core) const = 0;

  // Of the task that does not run, and whose stack reaches up to `stack_top`. Empty if none is found that
  // `is_wanted` accepts, or if it accepts the core's own backtrace.
  using IsWanted = bool (*)(std::span<const StackFrame>);
  [[nodiscard]] virtual std::vector<StackFrame> backtrace_of_task(const StoppedCore& /*core*/,
                                                                  Address /*stack_top*/,
                                                                  IsWanted /*is_wanted*/) const {
    return {};
  }

  // For MANX_CAUSE_EXCEPTION, and for MANX_CAUSE_SIGNAL on the host.
  [[nodiscard]] virtual std::string describe_fault(const Halt& halt, const FaultClues& clues) const = 0;

  // The interrupt or exception that a stopped core is serving. `read` also reaches the core's own registers.
  [[nodiscard]] virtual std::optional<Interrupt> active_interrupt(const ReadWord& /*read*/) const {
    return std::nullopt;
  }

  // RAM that can be read and may hold the stack, for a linker script that does not mark it.
  [[nodiscard]] virtual AddressRange likely_stack(const ElfFile& /*elf*/,
                                                  const std::optional<Halt>& /*halt*/) const {
    return {};
  }

  // Says so if the image's exceptions do not lead to Manx.
  [[nodiscard]] virtual std::optional<MissingHandler> check_fault_handlers(const ElfFile& /*elf*/) const {
    return std::nullopt;
  }

  // The fault handlers in an SDK's image that do not lead to manx_fault_entry.
  [[nodiscard]] virtual std::vector<std::string_view> sdk_fault_handlers(const ElfFile& /*elf*/) const {
    return {};
  }

  // Those that QEMU printed as it aborted.
  [[nodiscard]] virtual Registers registers_in_qemu_log(std::string_view /*log*/) const { return {}; }

  // OpenOCD's commands that start an image in RAM, as a reset would start one in flash.
  [[nodiscard]] virtual std::string openocd_entry(const ElfFile& /*elf*/) const { return ""; }
};

std::span<const Processor* const> all_processors();

// Both throw InputError. `name` is what the image records, and is empty on the host.
void refuse_unknown_machine(const ElfFile& elf);
const Processor& find_processor(const ElfFile& elf, std::string_view name);

// "at address 0x00000004 (a null pointer)"
std::string at_address(Address address);

}  // namespace manx
