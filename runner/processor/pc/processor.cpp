// processor.cpp: a Linux process, on x86-64 or AArch64. A halt's extra[0] is the thread that stopped.
#include "processor/processor.hpp"

#include <fmt/format.h>

#include <csignal>

#include "processor/pc/family.hpp"
#include "processor/pc/process_stack.hpp"

namespace manx {
namespace {

constexpr Address page_bytes = 4096;

class Pc : public Processor {
 public:
  Pc()
      : Processor({.name = "pc",
                   .elf_machines = {EM_X86_64, EM_AARCH64},
                   .family = pc_family(),
                   .is_host = true,
                   .label_reach = 6,
                   .gdb = "gdb",
                   .fault_function = ""}) {}

  [[nodiscard]] std::vector<StackFrame> backtrace(const StoppedCore& core) const override {
    if (!core.process) return {};
    const ProcessId thread =
        core.halt ? static_cast<ProcessId>(core.halt->extra[0]) : busiest_thread(*core.process);
    return read_process_stack(*core.process, thread, core.halt && cause_of(*core.halt) == MANX_CAUSE_SIGNAL,
                              core.elf, core.debug_info);
  }

  [[nodiscard]] std::string describe_fault(const Halt& halt, const FaultClues& /*clues*/) const override {
    const auto number = static_cast<int>(halt.detail & 0xff);
    const auto code = static_cast<int8_t>(halt.detail >> 8);
    const std::string signal = signal_name(number);
    const bool is_processors =
        number == SIGSEGV || number == SIGBUS || number == SIGILL || number == SIGFPE || number == SIGTRAP;
    if (!is_processors || (code <= 0 && code != INT8_MIN)) return "signal " + signal;
    if (number == SIGFPE)
      return fmt::format("{}: {}", code == FPE_INTDIV ? "division by zero" : "arithmetic fault", signal);
    if (number == SIGILL || number == SIGTRAP) return "undefined instruction or trap: " + signal;
    // The kernel gives no address for one that no process could have.
    if (code == INT8_MIN) return "bad memory access: " + signal;
    if (halt.address == halt.pc)
      return fmt::format("jump to nowhere, {}: {}", at_address(halt.address), signal);
    const bool is_at_stack =
        halt.address + 16 * page_bytes > halt.sp && halt.address < halt.sp + 256 * page_bytes;
    return fmt::format("{} {}: {}", is_at_stack ? "stack overflow" : "bad memory access",
                       at_address(halt.address), signal);
  }
};

}  // namespace

const Processor& pc_processor() {
  static const Pc processor;
  return processor;
}

}  // namespace manx
