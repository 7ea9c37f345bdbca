#include "verdict/attempt.hpp"

#include <manx/detail/death_tests.h>

#include <utility>

#include "support/text.hpp"
#include "verdict/expected_output.hpp"

namespace manx {

std::string describe_early_stop(const Crash& crash, const Capture& output) {
  std::string text;
  for (const StackFrame& frame : crash.backtrace) text += "\n    " + describe(frame);
  const std::string printed = output.text() + crash.unsent_output;
  if (printed.empty()) return text + "\n  it printed nothing";
  return text + "\n  it printed:\n    " + std::string(trim(indent(printed, "    | ")));
}

bool ExpectedFault::leaves_to_target(unsigned part) const {
  return check.annotation.size() == 3 && (load<uint8_t>(check.annotation[2].bytes) & part) != 0;
}

bool ExpectedFault::has_only_exited() const {
  return crash.exit_status && (*crash.exit_status & 0xff) == 0 && !leaves_to_target(MANX_DEATH_JUDGES_STATUS);
}

bool ExpectedFault::satisfies_check() const {
  if (!check.annotation.empty())
    return !has_only_exited() && matches_pattern(last_words, check.annotation[0].bytes);
  return check.check != MANX_IS_ASSERTS || crash.is_assertion;
}

void Attempt::add_failure(CheckEvent failure) {
  if (++failure_count <= max_failures) failures.push_back(std::move(failure));
}

bool Attempt::crashed_as_expected() const {
  if (ending != Ending::crashed || !expectation) return false;
  if (expectation->check == MANX_IS_RESETS) return crash.kind == Crash::Kind::reset;
  return crash.kind == Crash::Kind::fault;
}

}  // namespace manx
