#include "crash/analyzer.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include "crash/backtrace.hpp"
#include "crash/causes.hpp"
#include "processor/pc/process_stack.hpp"

namespace manx {
namespace {

// CFSR's MSTKERR and STKERR.
constexpr uint64_t stacking_errors = 0x1010;

ArmRegisters registers_of(const Halt& halt, bool is_cortex_m) {
  ArmRegisters registers;
  registers.r[ArmRegisters::pc] = halt.pc;
  registers.r[ArmRegisters::sp] = halt.sp;
  registers.r[7] = halt.r7;
  registers.pc_is_return_address = is_cortex_m || was_deliberate(halt);
  registers.stacking_failed = halt.cause == MANX_CAUSE_EXCEPTION && (halt.detail & stacking_errors) != 0;
  if (is_cortex_m) {
    registers.process_stack = halt.extra;
    registers.is_in_fault_handler = halt.cause == MANX_CAUSE_EXCEPTION;
  } else {
    registers.r[11] = halt.r11;
    if (!registers.pc_is_return_address) registers.r[ArmRegisters::lr] = halt.extra;
  }
  return registers;
}

}  // namespace

// The target's RAM, read a block at a time. A read outside RAM would fault the fault handler.
class CrashAnalyzer::Memory {
 public:
  Memory(std::span<const AddressRange> ram, ReadBytes read) : ram_(ram), read_(std::move(read)) {}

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
  ReadBytes read_;
  std::map<Address, std::string> blocks_;
  bool has_failed_ = false;
};

const std::vector<AddressRange>& CrashAnalyzer::ram() {
  if (!ram_.empty()) return ram_;
  const auto add_between = [&](std::string_view first, std::string_view end) {
    ram_.push_back({elf_.address_of(first).value_or(0), elf_.address_of(end).value_or(0)});
  };
  add_between("manx_stack_bottom", "manx_stack_top");
  stack_bottom_ = ram_.back().first;
  add_between("manx_data_start", "manx_heap_end");
  stdio_state_ = elf_.address_of("_impure_ptr");

  // In a user's own linker script the stack mostly lies above the variables, up to the first vector.
  const std::vector<Segment> segments = elf_.constant_segments();
  const Address top = segments.empty() ? 0 : load<uint32_t>(segments.front().bytes);
  constexpr Address max_ram = 16 << 20;
  for (const AddressRange& range : elf_.writable_ranges()) {
    ram_.push_back(
        {range.first, stack_bottom_ == 0 && top > range.end && top - range.end < max_ram ? top : range.end});
  }
  return ram_;
}

CrashAnalyzer::Memory CrashAnalyzer::stopped_memory() {
  return {ram(),
          [this](Address address, size_t size) { return launcher_.read_stopped_memory(address, size); }};
}

bool CrashAnalyzer::is_below_stack(Address stack_pointer) {
  ram();
  constexpr Address max_pushed_at_once = 64;
  return stack_bottom_ != 0 && stack_pointer < stack_bottom_ + max_pushed_at_once &&
         stack_pointer + (1 << 20) > stack_bottom_;
}

std::vector<StackFrame> CrashAnalyzer::unwind(const ArmRegisters& registers, Memory& memory) {
  std::vector<StackFrame> frames;
  for (const Address address :
       unwind_arm(registers, elf_, debug_info_, [&](Address at) { return memory.word(at); })) {
    std::ranges::copy(debug_info_.frames_at(address), std::back_inserter(frames));
  }
  return frames;
}

std::vector<StackFrame> CrashAnalyzer::tidy(const std::vector<StackFrame>& frames, bool from_user) {
  return tidy_backtrace(frames, debug_info_.frames_at(image_.anchor()).back().file, from_user);
}

// newlib holds an unfinished line in stdout's buffer: from _impure_ptr->_stdout->_bf._base up to _p.
std::string CrashAnalyzer::unsent_output(Memory& memory) const {
  if (!stdio_state_) return "";
  const auto field = [&](Address base, Address offset) {
    return Address{memory.word(base + offset).value_or(0)};
  };
  const Address state = memory.word(*stdio_state_).value_or(load<uint32_t>(elf_.bytes_from(*stdio_state_)));
  const Address file = field(state, 8);
  const Address first = field(file, 16);
  const Address end = field(file, 0);
  std::string text;
  for (Address at = first; first != 0 && at < end && end - first <= 1024; at += 4) {
    text += bytes_of(memory.word(at).value_or(0), std::min<size_t>(end - at, 4));
  }
  return text;
}

Crash CrashAnalyzer::examine_halt(const Halt& halt, const Capture& output) {
  Evidence evidence{.output = output.text()};
  std::vector<StackFrame> stack;
  std::string unsent;
  if (const std::optional<pid_t> process = launcher_.process()) {
    stack = read_process_stack(*process, static_cast<pid_t>(halt.extra), halt.cause == MANX_CAUSE_SIGNAL,
                               elf_, debug_info_);
  } else if (elf_.is_arm()) {
    const bool is_cortex_m = image_.processor() == "cortex_m";
    std::vector<AddressRange> readable = ram();
    // An ARM7 survives a second abort, and its stack may be anywhere.
    if (!is_cortex_m && stack_bottom_ == 0) readable.push_back({halt.sp, halt.sp + 4096});
    Memory memory(readable, [&](Address address, size_t size) { return link_.read_memory(address, size); });
    stack = unwind(registers_of(halt, is_cortex_m), memory);
    unsent = unsent_output(memory);
    evidence.stack_overflowed = is_below_stack(halt.sp);
    if (!stack.empty()) evidence.code = elf_.bytes_from(stack[0].address);
    const std::string_view text = halt.detail != 0 ? elf_.bytes_from(halt.detail) : "";
    evidence.detail_text = text.substr(0, std::min<size_t>(text.find('\0'), 1024));
  }
  evidence.stack = stack;
  Crash crash = explain_halt(halt, evidence);
  crash.backtrace = tidy(stack, was_deliberate(halt));
  crash.unsent_output = std::move(unsent);
  return crash;
}

Crash CrashAnalyzer::examine_hang() {
  Crash crash;
  if (const std::optional<pid_t> process = launcher_.process()) {
    crash.backtrace = read_process_stack(*process, busiest_thread(*process), false, elf_, debug_info_);
  } else if (const std::optional<ArmRegisters> registers = launcher_.stop_core()) {
    Memory memory = stopped_memory();
    crash.backtrace = unwind(*registers, memory);
    crash.unsent_output = unsent_output(memory);
  }
  crash.backtrace = tidy(crash.backtrace, false);
  const auto frame = std::ranges::find_if(crash.backtrace, is_users_frame);
  if (frame != crash.backtrace.end()) crash.cause = "stuck in " + frame->function;
  return crash;
}

Crash CrashAnalyzer::examine_death(const Death& death) {
  Crash crash{death.is_orderly ? Crash::Kind::orderly_exit : Crash::Kind::fault, death.cause, {}, ""};
  if (death.registers) {
    Memory memory = stopped_memory();
    crash.backtrace = tidy(unwind(*death.registers, memory), false);
    crash.unsent_output = unsent_output(memory);
    if (is_below_stack(death.registers->r[ArmRegisters::sp].value_or(0)))
      crash.cause = "stack overflow, and then a " + crash.cause;
    crash.cause += fmt::format(", pc {:#010x}", death.registers->r[ArmRegisters::pc].value_or(0));
  }
  return crash;
}

}  // namespace manx
