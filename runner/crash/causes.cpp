#include "crash/causes.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <csignal>

#include <algorithm>
#include <iterator>
#include "crash/backtrace.hpp"
#include "support/text.hpp"

namespace manx {
namespace {

constexpr Address null_page_bytes = 4096;

std::string at_address(Address address) {
  return fmt::format("at address {:#010x}{}", address, address < 256 ? " (a null pointer)" : "");
}

std::string_view line_with(std::string_view output, std::string_view marker) {
  const size_t at = output.rfind(marker);
  return at == npos ? "" : output.substr(at, output.find('\n', at) - at);
}

bool came_through(const Evidence& evidence, std::string_view name) {
  return std::ranges::any_of(evidence.stack,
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
  for (const StackFrame& frame : evidence.stack) {
    // With glibc's debug information its frames have lines, as the firmware's own allocator would.
    const bool is_library = frame.function.starts_with("__") || !is_users_frame(frame);
    if (is_library && std::ranges::count(guards, frame.function) != 0)
      return fmt::format("abort() was called by the C library's {}", frame.function);
    if (is_library && aborts_for_cpp_library(frame.function))
      return fmt::format("abort() was called by the C++ library's {}", frame.function);
  }
  // Without its verbose messages, the C++ library's assertions call abort from within its headers.
  const auto abort_frame = std::ranges::find(evidence.stack, "abort", &StackFrame::function);
  if (std::distance(abort_frame, evidence.stack.end()) > 1) {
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

std::string explain_signal(const Halt& halt, const Evidence& evidence) {
  const auto number = static_cast<int>(halt.detail & 0xff);
  const auto code = static_cast<int8_t>(halt.detail >> 8);
  const std::string name = signal_name(number);
  if (number == SIGABRT) return explain_abort(evidence) + " (SIGABRT)";
  const bool is_processors =
      number == SIGSEGV || number == SIGBUS || number == SIGILL || number == SIGFPE || number == SIGTRAP;
  if (!is_processors || (code <= 0 && code != INT8_MIN)) return "signal " + name;
  if (number == SIGFPE)
    return fmt::format("{}: {}", code == FPE_INTDIV ? "division by zero" : "arithmetic fault", name);
  if (number == SIGILL || number == SIGTRAP) return "undefined instruction or trap: " + name;
  // The kernel gives no address for one that no process could have.
  if (code == INT8_MIN) return "bad memory access: " + name;
  if (halt.address == halt.pc) return fmt::format("jump to nowhere, {}: {}", at_address(halt.address), name);
  const bool is_at_stack =
      halt.address + 16 * null_page_bytes > halt.sp && halt.address < halt.sp + 256 * null_page_bytes;
  return fmt::format("{} {}: {}", is_at_stack ? "stack overflow" : "bad memory access",
                     at_address(halt.address), name);
}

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
std::string_view guess_from_code(const Evidence& evidence) {
  if (evidence.stack.empty()) return "processor fault";
  if (evidence.code.empty() || evidence.stack[0].function.empty()) return "jump to nowhere";
  const int opcode = load<uint16_t>(evidence.code) >> 8;
  if (opcode == 0xde || opcode == 0xf7) return "undefined instruction";
  return opcode == 0xbe ? "breakpoint with no debugger" : "bad or unaligned memory access";
}

std::string explain_exception(const Halt& halt, const Evidence& evidence) {
  constexpr std::string_view handlers[] = {
      "fault", "Reset", "NMI", "HardFault", "MemManage",    "BusFault", "UsageFault", "SecureFault",
      "",      "",      "",    "SVCall",    "DebugMonitor", "",         "PendSV",     "SysTick"};
  const uint64_t exception = halt.r11;
  if (exception >= 16) return fmt::format("interrupt {} has no handler", exception - 16);
  if (exception == 2 || exception > 7) return fmt::format("{} has no handler", handlers[exception]);

  std::string meaning(evidence.stack_overflowed ? "stack overflow" : "");
  std::vector<std::string_view> names;
  for (const StatusBit& status : fault_status_bits) {
    if ((halt.detail >> status.bit & 1) == 0) continue;
    names.push_back(status.name);
    if (meaning.empty()) meaning = status.meaning;
  }
  if (meaning.empty()) meaning = guess_from_code(evidence);
  if ((halt.detail & 0x8080) != 0) meaning += ' ' + at_address(halt.address);
  if (names.empty()) return fmt::format("{}: {}", meaning, handlers[exception]);
  return fmt::format("{}: {}, CFSR {:#010x} ({})", meaning, handlers[exception], halt.detail,
                     fmt::join(names, ", "));
}

std::string explain_cause(const Halt& halt, const Evidence& evidence) {
  switch (halt.cause) {
    case MANX_CAUSE_EXCEPTION:
      return explain_exception(halt, evidence);
    case MANX_CAUSE_UNDEFINED:
      return "undefined instruction: Undefined mode";
    case MANX_CAUSE_PREFETCH_ABORT:
      return fmt::format("jump to nowhere, {}: Prefetch Abort", at_address(halt.pc));
    case MANX_CAUSE_DATA_ABORT:
      return fmt::format("{}{}: Data Abort",
                         evidence.stack_overflowed ? "stack overflow" : "bad memory access",
                         halt.detail != 0 ? ' ' + at_address(halt.address) : "");
    case MANX_CAUSE_UNHANDLED:
      return fmt::format("an exception or interrupt has no handler: mode {:#04x}", halt.detail & 0x1f);
    case MANX_CAUSE_SIGNAL:
      return explain_signal(halt, evidence);
    case MANX_CAUSE_ABORT:
    case MANX_CAUSE_TERMINATE:
      return halt.cause == MANX_CAUSE_ABORT ? explain_abort(evidence)
                                            : "uncaught exception, or std::terminate() was called";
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
    default:
      return fmt::format("the target stopped, with the unknown cause {}", halt.cause);
  }
}

}  // namespace

std::string signal_name(int number) {
  const char* name = sigabbrev_np(number);
  return name != nullptr ? fmt::format("SIG{} ({})", name, sigdescr_np(number)) : std::to_string(number);
}

bool was_deliberate(const Halt& halt) { return halt.cause > MANX_CAUSE_SIGNAL || is_abort(halt); }

Crash explain_halt(const Halt& halt, const Evidence& evidence) {
  Crash crash{.cause = explain_cause(halt, evidence)};
  crash.is_assertion =
      halt.cause == MANX_CAUSE_ASSERT || (is_abort(halt) && explain_library_abort(evidence).empty());
  if (halt.cause == MANX_CAUSE_EXIT) crash.exit_status = static_cast<int>(halt.detail);
  if (halt.cause == MANX_CAUSE_RESET) crash.kind = Crash::Kind::reset;
  if (halt.cause == MANX_CAUSE_CANNOT_LEAVE) crash.kind = Crash::Kind::cannot_leave;
  if (halt.cause >= MANX_CAUSE_LEAK && halt.cause <= MANX_CAUSE_STRAY_CHECK)
    crash.kind = Crash::Kind::overwritten;
  if (!was_deliberate(halt) && !evidence.stack.empty()) {
    crash.cause +=
        fmt::format(", pc {:#010x}", halt.cause == MANX_CAUSE_SIGNAL ? halt.pc : evidence.stack[0].address);
  }
  return crash;
}

}  // namespace manx
