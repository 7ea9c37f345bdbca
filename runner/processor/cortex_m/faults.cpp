#include "processor/cortex_m/faults.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace manx::cortex_m {
namespace {

struct StatusBit {
  int bit;
  std::string_view name;
  std::string_view meaning;
};

constexpr StatusBit fault_status_bits[] = {
    {4, "MSTKERR", "stack overflow"},
    {12, "STKERR", "stack overflow"},
    {20, "STKOF", "stack overflow"},
    {0, "IACCVIOL", "jump to nowhere"},
    {8, "IBUSERR", "jump to nowhere"},
    {17, "INVSTATE", "jump to nowhere, or to an even address"},
    {1, "DACCVIOL", "bad memory access"},
    {9, "PRECISERR", "bad memory access"},
    {10, "IMPRECISERR", "bad memory access, a little before this place"},
    {16, "UNDEFINSTR", "undefined instruction"},
    {18, "INVPC", "bad return from an exception"},
    {3, "MUNSTKERR", "bad return from an exception"},
    {11, "UNSTKERR", "bad return from an exception"},
    {19, "NOCP", "floating-point instruction with the FPU off"},
    {24, "UNALIGNED", "unaligned access"},
    {25, "DIVBYZERO", "division by zero"},
};

// ARMv6-M has no status register, so the instruction is the only clue.
std::string_view guess_from_code(const FaultClues& clues) {
  if (clues.stack.empty()) return "processor fault";
  if (clues.code.empty() || clues.stack[0].function.empty()) return "jump to nowhere";
  const int opcode = load<uint16_t>(clues.code) >> 8;
  if (opcode == 0xde || opcode == 0xf7) return "undefined instruction";
  return opcode == 0xbe ? "breakpoint with no debugger" : "bad or unaligned memory access";
}

}  // namespace

std::string describe_exception(const Halt& halt, const FaultClues& clues) {
  constexpr std::string_view handlers[] = {
      "fault", "Reset", "NMI", "HardFault", "MemManage",    "BusFault", "UsageFault", "SecureFault",
      "",      "",      "",    "SVCall",    "DebugMonitor", "",         "PendSV",     "SysTick"};
  const uint64_t exception = halt.extra[2];
  if (exception >= 16) return fmt::format("interrupt {} has no handler", exception - 16);
  if (exception == 2 || exception > 7) return fmt::format("{} has no handler", handlers[exception]);

  std::string meaning(clues.has_overflowed_stack ? "stack overflow" : "");
  std::vector<std::string_view> names;
  for (const StatusBit& status : fault_status_bits) {
    if ((halt.detail >> status.bit & 1) == 0) continue;
    names.push_back(status.name);
    if (meaning.empty()) meaning = status.meaning;
  }
  if (meaning.empty()) meaning = guess_from_code(clues);
  if ((halt.detail & 0x8080) != 0) meaning += ' ' + at_address(halt.address);
  if (names.empty()) return fmt::format("{}: {}", meaning, handlers[exception]);
  return fmt::format("{}: {}, CFSR {:#010x} ({})", meaning, handlers[exception], halt.detail,
                     fmt::join(names, ", "));
}

}  // namespace manx::cortex_m
