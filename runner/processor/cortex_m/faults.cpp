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

constexpr StatusBit secure_status_bits[] = {
    {0, "INVEP", "non-secure jump to secure code that is no entry point"},
    {1, "INVIS", "bad return from an exception"},
    {2, "INVER", "bad return from an exception"},
    {3, "AUVIOL", "non-secure access to secure memory"},
    {4, "INVTRAN", "jump to non-secure code that is not marked as such"},
    {5, "LSPERR", "floating-point state saved to secure memory"},
    {7, "LSERR", "error in the lazy saving of floating-point state"},
};

// Returns the names of the bits that are set. An empty `meaning` becomes that of the first.
std::string decode(uint64_t status, std::span<const StatusBit> bits, std::string& meaning) {
  std::vector<std::string_view> names;
  for (const StatusBit& known : bits) {
    if ((status >> known.bit & 1) == 0) continue;
    names.push_back(known.name);
    if (meaning.empty()) meaning = known.meaning;
  }
  return fmt::to_string(fmt::join(names, ", "));
}

}  // namespace

std::string exception_name(uint64_t number) {
  constexpr std::string_view names[] = {
      "fault", "Reset", "NMI", "HardFault", "MemManage",    "BusFault", "UsageFault", "SecureFault",
      "",      "",      "",    "SVCall",    "DebugMonitor", "",         "PendSV",     "SysTick"};
  return number < 16 ? std::string(names[number]) : fmt::format("interrupt {}", number - 16);
}

std::string describe_exception(const Halt& halt, const FaultClues& clues) {
  const uint64_t exception = halt.extra[2] & 0xffff;
  const uint64_t secure_status = halt.extra[2] >> 16;
  if (exception == 2 || exception > 7) return exception_name(exception) + " has no handler";

  std::string meaning(clues.has_overflowed_stack ? "stack overflow" : "");
  const std::string names = decode(halt.detail, fault_status_bits, meaning);
  const std::string secure_names = decode(secure_status, secure_status_bits, meaning);
  if (meaning.empty()) meaning = guess_from_code(clues);
  // MMARVALID, BFARVALID and SFARVALID.
  if ((halt.detail & 0x8080) != 0 || (secure_status & 0x40) != 0) meaning += ' ' + at_address(halt.address);
  std::string text = fmt::format("{}: {}", meaning, exception_name(exception));
  if (!names.empty()) text += fmt::format(", CFSR {:#010x} ({})", halt.detail, names);
  if (!secure_names.empty()) text += fmt::format(", SFSR {:#04x} ({})", secure_status, secure_names);
  return text;
}

}  // namespace manx::cortex_m
