#include "processor/riscv/faults.hpp"

#include <fmt/format.h>

#include <iterator>

namespace manx::riscv {
namespace {

struct Exception {
  std::string_view name;
  std::string_view meaning;
  enum { none, of_code, of_data } address = none;
};

// By number. GCC's __builtin_trap is a breakpoint.
constexpr Exception exceptions[] = {
    {"instruction address misaligned", "jump to an unaligned address"},
    {"instruction access fault", "jump to nowhere", Exception::of_code},
    {"illegal instruction", "undefined instruction"},
    {"breakpoint", "undefined instruction or trap"},
    {"load address misaligned", "unaligned access", Exception::of_data},
    {"load access fault", "bad memory access", Exception::of_data},
    {"store address misaligned", "unaligned access", Exception::of_data},
    {"store access fault", "bad memory access", Exception::of_data},
    {"environment call from user mode", "ecall has no handler"},
    {"environment call from supervisor mode", "ecall has no handler"},
    {"reserved", "processor fault"},
    {"environment call from machine mode", "ecall has no handler"},
};

std::string interrupt_name(uint64_t number) {
  if (number == 3) return "the machine software interrupt";
  if (number == 7) return "the machine timer interrupt";
  return number == 11 ? "the machine external interrupt" : fmt::format("interrupt {}", number);
}

}  // namespace

std::string describe_trap(const Halt& halt, const FaultClues& clues) {
  const uint64_t number = trap_number(halt);
  if (is_interrupt(halt)) return interrupt_name(number) + " has no handler";
  if (number >= std::size(exceptions)) return fmt::format("processor fault: mcause {}", number);
  const Exception& exception = exceptions[number];
  std::string meaning(exception.meaning);
  if (exception.address == Exception::of_code) meaning += ", " + at_address(halt.pc);
  if (exception.address == Exception::of_data)
    meaning = fmt::format("{} {}", clues.has_overflowed_stack ? "stack overflow" : meaning,
                          at_address(halt.address));
  return fmt::format("{}: {}, mcause {}", meaning, exception.name, number);
}

}  // namespace manx::riscv
