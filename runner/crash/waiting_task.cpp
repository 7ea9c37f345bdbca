#include "crash/waiting_task.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstdint>
#include <iterator>

#include "crash/analyzer.hpp"
#include "crash/backtrace.hpp"
#include "image/symbol_names.hpp"
#include "support/text.hpp"

namespace manx {
namespace {

// Firmware has files of these names too, so the function must also be named in FreeRTOS's way.
bool is_kernels_frame(const StackFrame& frame) {
  constexpr std::string_view files[] = {"/tasks.c",     "/queue.c",     "/event_groups.c", "/stream_buffer.c",
                                        "/timers.c",    "/list.c",      "/port.c",         "/portasm.c",
                                        "/portmacro.h", "/cmsis_os2.c", "/cmsis_os.c"};
  constexpr std::string_view prefixes[] = {"x", "v", "ul", "ux", "pv", "prv", "os", "task"};
  const size_t capital = frame.function.find_first_of("ABCDEFGHIJKLMNOPQRSTUVWXYZ");
  return capital != npos && std::ranges::count(prefixes, frame.function.substr(0, capital)) != 0 &&
         std::ranges::any_of(files, [&](std::string_view file) { return frame.file.ends_with(file); });
}

// Empty if that is only the idle task, or a tick.
std::string what_else_runs(const Crash& running) {
  const auto is_idle = [](const StackFrame& frame) { return frame.function.ends_with("IdleTask"); };
  const auto is_own = [](const StackFrame& frame) {
    return is_users_frame(frame) && !is_kernels_frame(frame) && !frame.function.ends_with("_Handler");
  };
  const bool is_tick = running.cause.ends_with("SysTick") || running.cause.ends_with("PendSV");
  if (is_tick && std::ranges::none_of(running.backtrace, is_own)) return "";
  if (running.cause.empty() || std::ranges::any_of(running.backtrace, is_idle)) return "";
  constexpr std::string_view stuck = "stuck ";
  const auto frame = std::ranges::find_if(running.backtrace, is_users_frame);
  return fmt::format(
      "; meanwhile the core runs {}{}",
      running.cause.substr(running.cause.starts_with(stuck) ? stuck.size() : 0),
      frame != running.backtrace.end() ? fmt::format(" ({}:{})", frame->file, frame->line) : "");
}

}  // namespace

bool is_of_tests(std::span<const StackFrame> frames) {
  return std::ranges::any_of(frames, [](const StackFrame& frame) {
    return frame.function == "manx_core_serve" || frame.function == "manx_call_catching" ||
           frame.function.starts_with("manx::core::call") || written_name(frame.function);
  });
}

Crash CrashAnalyzer::analyze_hang(const StoppedTarget& target) {
  Crash running = analyze_running(target);
  const std::optional<Address> variable = elf_.address_of("manx_task_stack");
  if (!variable || target.registers.empty()) return running;
  const auto task_stack = load<uint32_t>(target.read(*variable, sizeof(uint32_t)).value_or(""));
  if (task_stack == 0) return running;
  Crash waiting = unwind(std::nullopt, target, task_stack);
  std::vector<StackFrame>& frames = waiting.backtrace;
  // The test is over, so what hangs is a task that it left.
  if (std::ranges::count(frames, "manx_rtos_sleep", &StackFrame::function) != 0) return running;
  tidy(waiting, false);
  const auto own = std::ranges::find_if(
      frames, [](const StackFrame& frame) { return is_users_frame(frame) && !is_kernels_frame(frame); });
  if (own == frames.end()) return running;
  waiting.cause = fmt::format("stuck in {}{}{}", own->function,
                              own != frames.begin() ? ", which waits in " + std::prev(own)->function : "",
                              what_else_runs(running));
  frames.erase(frames.begin(), own);
  return waiting;
}

}  // namespace manx
