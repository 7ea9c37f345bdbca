#include "crash/analyzer.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <utility>

#include "crash/backtrace.hpp"
#include "crash/causes.hpp"
#include "crash/waiting_task.hpp"

namespace manx {

// The target's RAM, read a block at a time. A read outside RAM would fault the fault handler.
class CrashAnalyzer::Memory {
 public:
  Memory(std::span<const AddressRange> ram, ReadMemory read) : ram_(ram), read_(std::move(read)) {}

  std::optional<uint32_t> word(Address address) {
    const auto range = std::ranges::find_if(
        ram_, [&](const AddressRange& part) { return part.holds(address) && part.holds(address + 3); });
    if (range == ram_.end() || has_failed_ || address % 4 != 0) return std::nullopt;
    const Address block = address - address % block_bytes;
    const Address first = std::max(block, range->first);
    std::string& bytes = blocks_[first];
    if (bytes.empty()) bytes = read_(first, std::min(block + block_bytes, range->end) - first).value_or("");
    has_failed_ = bytes.empty();
    if (address - first + 4 > bytes.size()) return std::nullopt;
    return load<uint32_t>(std::string_view(bytes).substr(address - first));
  }

 private:
  static constexpr Address block_bytes = 256;

  std::span<const AddressRange> ram_;
  ReadMemory read_;
  std::map<Address, std::string> blocks_;
  bool has_failed_ = false;
};

const CrashAnalyzer::Layout& CrashAnalyzer::layout() {
  if (layout_) return *layout_;
  Layout& layout = layout_.emplace(Layout{{}, 0, std::nullopt});
  if (image_.processor().is_host) return layout;
  const auto between = [&](std::string_view first, std::string_view end) {
    return AddressRange{elf_.address_of(first).value_or(0), elf_.address_of(end).value_or(0)};
  };
  layout.ram = {between("manx_stack_bottom", "manx_stack_top"), between("manx_data_start", "manx_heap_end")};
  layout.stack_bottom = layout.ram.front().first;
  std::ranges::copy(elf_.writable_ranges(), std::back_inserter(layout.ram));
  layout.stdio_state = elf_.address_of("_impure_ptr");
  return layout;
}

bool CrashAnalyzer::is_below_stack(Address stack_pointer) {
  constexpr Address max_pushed_at_once = 64;
  const Address bottom = layout().stack_bottom;
  return bottom != 0 && stack_pointer < bottom + max_pushed_at_once && stack_pointer + (1 << 20) > bottom;
}

Crash CrashAnalyzer::unwind(const std::optional<Halt>& halt, const StoppedTarget& target,
                            Address task_stack) {
  const Processor& processor = image_.processor();
  std::vector<AddressRange> ram = layout().ram;
  if (layout().stack_bottom == 0) ram.insert(ram.begin(), processor.likely_stack(elf_, halt));
  Memory memory(ram, target.read);
  const auto read = [&](Address address) { return memory.word(address); };
  const StoppedCore core{elf_, debug_info_, halt, target.registers, target.process, read};
  return {.backtrace = task_stack != 0 ? processor.backtrace_of_task(core, task_stack, is_of_tests)
                                       : processor.backtrace(core),
          .unsent_output = unsent_output(memory)};
}

void CrashAnalyzer::tidy(Crash& crash, bool from_user) {
  crash.backtrace = tidy_backtrace(crash.backtrace, debug_info_.frames_at(image_.anchor()).back().file,
                                   image_.frameworks(), from_user);
}

// newlib holds an unfinished line in stdout's buffer: from _impure_ptr->_stdout->_bf._base up to _p.
// With picolibc, the semihosting back end holds it.
std::string CrashAnalyzer::unsent_output(Memory& memory) {
  const std::optional<Address> pointer = layout().stdio_state;
  const auto field = [&](Address base, Address offset) {
    return Address{memory.word(base + offset).value_or(0)};
  };
  Address first = 0;
  Address end = 0;
  if (pointer) {
    const Address file = field(memory.word(*pointer).value_or(load<uint32_t>(elf_.bytes_from(*pointer))), 8);
    first = field(file, 16);
    end = field(file, 0);
  } else if (const std::optional<Address> held = elf_.address_of("manx_held_output")) {
    first = field(*held, 0);
    end = first + field(*held, 4);
  }
  std::string text;
  for (Address at = first; first != 0 && at < end && end - first <= 1024; at += 4) {
    text += bytes_of(memory.word(at).value_or(0), std::min<size_t>(end - at, 4));
  }
  return text;
}

Crash CrashAnalyzer::analyze_halt(const Halt& halt, const StoppedTarget& target, const Capture& output) {
  Crash found = unwind(halt, target);
  Evidence evidence{image_.processor(), {found.backtrace, "", is_below_stack(halt.sp)}, output.text()};
  if (!found.backtrace.empty()) evidence.clues.code = elf_.bytes_from(found.backtrace[0].address);
  const std::string task =
      halt.cause == MANX_CAUSE_TASK_STACK ? target.read(halt.detail, 32).value_or("") : "";
  const std::string_view text = halt.detail != 0 && task.empty() ? elf_.bytes_from(halt.detail) : task;
  evidence.detail_text = text.substr(0, std::min<size_t>(text.find('\0'), 1024));
  Crash crash = explain_halt(halt, evidence);
  crash.backtrace = std::move(found.backtrace);
  crash.unsent_output = std::move(found.unsent_output);
  tidy(crash, was_deliberate(halt));
  return crash;
}

Crash CrashAnalyzer::analyze_running(const StoppedTarget& target) {
  Crash crash = unwind(std::nullopt, target);
  tidy(crash, false);
  const auto frame = std::ranges::find_if(crash.backtrace, is_users_frame);
  if (frame != crash.backtrace.end()) crash.cause = "stuck in " + frame->function;
  if (target.registers.empty() || crash.backtrace.empty()) return crash;

  const std::optional<Interrupt> interrupt = image_.processor().active_interrupt(
      [&](Address address) { return load<uint32_t>(target.read(address, sizeof(uint32_t)).value_or("")); });
  if (!interrupt) return crash;
  // Vendors alias every unused handler to one loop, so its symbol may be that of any interrupt.
  const Symbol* function = elf_.function_at(crash.backtrace[0].address);
  if (function != nullptr && function->address == interrupt->handler &&
      elf_.functions_starting_at(function->address).size() > 1) {
    crash.backtrace[0].function = "the handler of " + interrupt->name;
    crash.cause = fmt::format("stuck in a handler that {} shares with others, so it may have none of its own",
                              interrupt->name);
  } else {
    crash.cause += fmt::format("{}while serving {}", crash.cause.empty() ? "" : ", ", interrupt->name);
  }
  return crash;
}

Crash CrashAnalyzer::analyze_stop(const std::string& cause, const StoppedTarget& target) {
  if (target.registers.empty()) return {.cause = cause};
  Crash crash = unwind(std::nullopt, target);
  tidy(crash, false);
  const Processor& processor = image_.processor();
  crash.cause =
      fmt::format("{}{}, pc {:#010x}",
                  is_below_stack(target.registers[processor.sp]) ? "stack overflow, and then a " : "", cause,
                  target.registers[processor.pc]);
  return crash;
}

}  // namespace manx
