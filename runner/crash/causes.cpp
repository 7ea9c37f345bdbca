#include "crash/causes.hpp"

#include <fmt/format.h>

#include <csignal>

#include <algorithm>
#include <csignal>
#include <iterator>
#include "crash/backtrace.hpp"
#include "support/text.hpp"

namespace manx {
namespace {

std::string_view line_with(std::string_view output, std::string_view marker) {
  const size_t at = output.rfind(marker);
  return at == npos ? "" : output.substr(at, output.find('\n', at) - at);
}

bool came_through(const Evidence& evidence, std::string_view name) {
  return std::ranges::any_of(evidence.clues.stack,
                             [&](const StackFrame& frame) { return frame.function.starts_with(name); });
}

// Built without exceptions, as newlib-nano's is, libstdc++ aborts where it would throw. Its own assertions
// stand for the crash that would follow.
bool aborts_for_cpp_library(std::string_view function) {
  constexpr std::string_view starts[] = {
      "std::__throw_", "std::__glibcxx_assert_fail", "operator new",     "__cxa_bad_",
      "__cxa_guard_",  "__cxa_deleted_virtual",      "__gxx_personality"};
  return std::ranges::any_of(starts, [&](std::string_view start) { return function.starts_with(start); });
}

// Runtime libraries print their reason and then abort. Empty if the firmware itself asked for it.
std::string explain_library_abort(const Evidence& evidence) {
  if (came_through(evidence, "__assert_")) return "";
  const std::string_view output = evidence.output;
  if (const auto line = line_with(output, "runtime error: "); !line.empty())
    return fmt::format("UndefinedBehaviorSanitizer: {}", line.substr(15));
  if (const auto line = line_with(output, "SUMMARY: "); contains(line, "Sanitizer"))
    return std::string(line.substr(9));
  // An exception that meets noexcept goes through none of the first three.
  constexpr std::string_view terminators[] = {"__cxa_throw", "__cxa_rethrow", "std::terminate",
                                              "__cxa_call_terminate", "__cxxabiv1::__terminate"};
  if (std::ranges::any_of(terminators, [&](std::string_view name) { return came_through(evidence, name); }) ||
      contains(output, "terminate called ")) {
    const std::string_view type = line_with(output, "instance of '");
    const std::string_view what = line_with(output, "what():  ");
    return fmt::format("uncaught exception{}{}{}{}", type.empty() ? "" : " of type ",
                       type.substr(std::min<size_t>(type.size(), 12)), what.empty() ? "" : ": ",
                       what.substr(std::min<size_t>(what.size(), 9)));
  }
  // The C library found its heap, a buffer or the stack damaged.
  constexpr std::string_view guards[] = {"__stack_chk_fail",
                                         "__stack_chk_fail_weak",
                                         "__chk_fail",
                                         "__fortify_fail",
                                         "__libc_message",
                                         "__libc_fatal",
                                         "free",
                                         "cfree",
                                         "__libc_free",
                                         "malloc",
                                         "__libc_malloc",
                                         "calloc",
                                         "__libc_calloc",
                                         "realloc",
                                         "__libc_realloc"};
  for (const StackFrame& frame : evidence.clues.stack) {
    // With glibc's debug information its frames have lines, as the firmware's own allocator would.
    const bool is_library = frame.function.starts_with("__") || !is_users_frame(frame);
    if (is_library && std::ranges::count(guards, frame.function) != 0)
      return fmt::format("abort() was called by the C library's {}", frame.function);
    if (is_library && aborts_for_cpp_library(frame.function))
      return fmt::format("abort() was called by the C++ library's {}", frame.function);
  }
  // Without its verbose messages, the C++ library's assertions call abort from within its headers.
  const auto abort_frame = std::ranges::find(evidence.clues.stack, "abort", &StackFrame::function);
  if (std::distance(abort_frame, evidence.clues.stack.end()) > 1) {
    const StackFrame& caller = *std::next(abort_frame);
    if (contains(caller.file, "/c++/") && !is_users_frame(caller) && !contains(caller.function, "invoke"))
      return fmt::format("abort() was called by the C++ library's {}", caller.function);
  }
  return "";
}

std::string explain_abort(const Evidence& evidence) {
  if (std::string cause = explain_library_abort(evidence); !cause.empty()) return cause;
  const std::string_view line = line_with(evidence.output, "Assertion `");
  // Under a debugger there is no stack to go by, and from glibc 2.41 its frames have no names.
  if (!came_through(evidence, "__assert_") && (line.empty() || !evidence.output.ends_with("' failed.\n")))
    return "abort() was called";
  return line.empty() ? "assert failed"
                      : fmt::format("assert failed: {}", line.substr(11, line.rfind('\'') - 11));
}

bool is_abort(const Halt& halt) {
  return halt.cause == MANX_CAUSE_ABORT ||
         (halt.cause == MANX_CAUSE_SIGNAL && (halt.detail & 0xff) == SIGABRT);
}

std::string explain_cause(const Halt& halt, const Evidence& evidence) {
  switch (cause_of(halt)) {
    case MANX_CAUSE_EXCEPTION:
      return evidence.processor.describe_fault(halt, evidence.clues);
    case MANX_CAUSE_SIGNAL:
      if (is_abort(halt)) return explain_abort(evidence) + " (SIGABRT)";
      return evidence.processor.is_host ? evidence.processor.describe_fault(halt, evidence.clues)
                                        : "signal " + signal_name(static_cast<int>(halt.detail));
    case MANX_CAUSE_ABORT:
      return explain_abort(evidence);
    case MANX_CAUSE_TERMINATE:
      return "uncaught exception, or std::terminate() was called";
    case MANX_CAUSE_ASSERT:
      return evidence.detail_text.empty() ? "assert failed"
                                          : fmt::format("assert failed: {}", evidence.detail_text);
    case MANX_CAUSE_EXIT:
      return fmt::format("exit({}) was called", static_cast<int>(halt.detail));
    case MANX_CAUSE_PURE_VIRTUAL:
      return "pure virtual call";
    case MANX_CAUSE_DIVISION:
      return "division by zero";
    case MANX_CAUSE_RESET:
      return "the target reset";
    case MANX_CAUSE_LEAK:
      return fmt::format("memory leak: {}", line_with(evidence.output, "SUMMARY: "));
    case MANX_CAUSE_OVERWRITTEN:
      return "memory was overwritten, Manx's own variables included";
    case MANX_CAUSE_STRAY_CHECK:
      return "a check failed outside any test, or after Manx's own variables were overwritten";
    case MANX_CAUSE_CANNOT_LEAVE:
      return "a REQUIRE, FAIL or SKIP ended the test from an interrupt handler or another thread";
    case MANX_CAUSE_TASK_STACK:
      return fmt::format("stack overflow in the task '{}'", printable(evidence.detail_text));
    case MANX_CAUSE_KERNEL_HEAP:
      return "the kernel's heap is used up: raise configTOTAL_HEAP_SIZE, or free what is no longer needed";
    default:
      return fmt::format("the target stopped, with the unknown cause {}", halt.cause);
  }
}

}  // namespace

bool was_deliberate(const Halt& halt) {
  return is_abort(halt) || (cause_of(halt) != MANX_CAUSE_EXCEPTION && cause_of(halt) != MANX_CAUSE_SIGNAL);
}

Crash explain_halt(const Halt& halt, const Evidence& evidence) {
  Crash crash{.cause = explain_cause(halt, evidence)};
  crash.is_assertion =
      halt.cause == MANX_CAUSE_ASSERT || (is_abort(halt) && explain_library_abort(evidence).empty());
  if (halt.cause == MANX_CAUSE_EXIT) crash.exit_status = static_cast<int>(halt.detail);
  if (halt.cause == MANX_CAUSE_SIGNAL) crash.signal = static_cast<int>(halt.detail);
  if (halt.cause == MANX_CAUSE_DIVISION) crash.signal = SIGFPE;
  if (was_deliberate(halt) && crash.signal == 0 && !crash.exit_status) crash.signal = SIGABRT;
  if (halt.cause == MANX_CAUSE_RESET) crash.kind = Crash::Kind::reset;
  if (halt.cause == MANX_CAUSE_CANNOT_LEAVE) crash.kind = Crash::Kind::cannot_leave;
  if (halt.cause == MANX_CAUSE_LEAK || halt.cause == MANX_CAUSE_OVERWRITTEN ||
      halt.cause == MANX_CAUSE_STRAY_CHECK)
    crash.kind = Crash::Kind::overwritten;
  if (!was_deliberate(halt) && !evidence.clues.stack.empty()) {
    crash.cause += fmt::format(", pc {:#010x}",
                               halt.cause == MANX_CAUSE_SIGNAL ? halt.pc : evidence.clues.stack[0].address);
  }
  return crash;
}

}  // namespace manx
