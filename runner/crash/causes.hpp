// causes.hpp: words why a target stopped, from its registers.
#pragma once
#include <span>

#include "verdict/attempt.hpp"

namespace manx {

// What is known besides the target's own report.
struct Evidence {
  std::span<const StackFrame> stack;  // untidied
  std::string output;
  std::string_view code;         // at the address of the fault
  std::string_view detail_text;  // the constant string that Halt::detail points to
  bool stack_overflowed = false;
};

// Gives the kind and the cause.
Crash explain_halt(const Halt& halt, const Evidence& evidence);

// "SIGSEGV (Segmentation fault)"
std::string signal_name(int number);

// Whether a library was asked to stop the program, so that its own frames are of no interest.
bool was_deliberate(const Halt& halt);

}  // namespace manx
