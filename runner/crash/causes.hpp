// causes.hpp: says why a target stopped, from its report and its output.
#pragma once
#include <span>

#include "processor/processor.hpp"
#include "verdict/attempt.hpp"

namespace manx {

// What is known besides the target's own report.
struct Evidence {
  const Processor& processor;
  FaultClues clues;
  std::string output;
  std::string_view detail_text;  // the constant string that Halt::detail points to
};

// Gives the kind and the cause.
Crash explain_halt(const Halt& halt, const Evidence& evidence);

// Whether a library was asked to stop the program, so that its own frames are of no interest.
bool was_deliberate(const Halt& halt);

}  // namespace manx
