#include "processor/riscv/backtrace.hpp"

#include <algorithm>
#include <cstdint>

#include "processor/riscv/faults.hpp"
#include "processor/riscv/instructions.hpp"
#include "processor/unwinder.hpp"

namespace manx::riscv {
namespace {

// Where the code that took a trap begins, past any jumps.
Address handler_of(const Halt& halt, const ElfFile& elf) {
  const uint64_t mtvec = halt.extra[2];
  Address address = mtvec & ~Address{3};
  if ((mtvec & 3) == 1 && is_interrupt(halt)) address += 4 * trap_number(halt);
  for (int jumps = 0; jumps < 8; ++jumps)
    address += static_cast<Address>(jump_distance(elf.bytes_from(address)).value_or(0));
  return address;
}

class TrapUnwinder : public Unwinder {
 public:
  explicit TrapUnwinder(const StoppedCore& core) : Unwinder(core, {sp, ra, {s0}}) {}

  std::vector<StackFrame> from_registers() {
    State state{.pc = core_.registers[pc]};
    std::copy_n(core_.registers.begin(), state.registers.size(), state.registers.begin());
    return unwind(state);
  }

  std::vector<StackFrame> from_halt(const Halt& halt) {
    State state{.pc = halt.extra[0], .pc_is_return_address = true};
    state.registers[sp] = halt.sp;
    state.registers[s0] = halt.extra[1];
    if (cause_of(halt) != MANX_CAUSE_EXCEPTION) return unwind(state);

    const Address handler = handler_of(halt, core_.elf);
    if (handler == core_.elf.address_of("manx_arch_trap")) {
      state.registers[ra] = halt.extra[0];
    } else {
      // The registers are those of the firmware's handler. Unless its frame gives the fault's back, only the
      // pc is certain.
      unwind(state);
      if (last_handler_ != handler) return core_.debug_info.frames_at(halt.pc);
      state = state_;
      calls_.clear();
    }
    state.pc = halt.pc;
    state.pc_is_return_address = false;
    return unwind(state);
  }

  // FreeRTOS saves the pc first, and ra, t0 to t2 and s0 in a row.
  std::vector<StackFrame> from_saved_context(uint32_t context, uint32_t ra_word, uint32_t words) {
    State state{.pc = core_.read(context)};
    state.registers[ra] = core_.read(context + 4 * ra_word);
    state.registers[s0] = core_.read(context + 4 * (ra_word + 4));
    state.registers[sp] = context + 4 * words;
    return unwind(state);
  }

 private:
  [[nodiscard]] bool follows_call(uint32_t address) const override {
    const Symbol* function = core_.elf.function_at(address - 2);
    return address % 2 == 0 && function != nullptr &&
           ends_with_call(core_.elf.bytes_from(function->address).substr(0, address - function->address));
  }

  bool has_no_caller(Address address) override {
    const Symbol* function = core_.elf.function_at(address);
    if (function == nullptr ||
        !returns_from_trap(core_.elf.bytes_from(function->address).substr(0, function->size)))
      return false;
    last_handler_ = function->address;
    return true;
  }

  std::optional<Address> last_handler_;
};

}  // namespace

std::vector<StackFrame> backtrace(const StoppedCore& core) {
  TrapUnwinder unwinder(core);
  if (core.halt) return unwinder.from_halt(*core.halt);
  return core.registers.size() >= register_count ? unwinder.from_registers() : std::vector<StackFrame>();
}

std::vector<StackFrame> backtrace_of_task(const StoppedCore& core, Processor::IsWanted is_wanted) {
  const std::optional<Address> variable = core.elf.address_of("manx_tests_task");
  if (!variable || is_wanted(backtrace(core))) return {};
  // A task's record starts with its saved stack pointer.
  const std::optional<uint32_t> context = core.read(core.read(*variable).value_or(0));
  if (!context) return {};
  // The layout depends on the kernel's version.
  for (const uint32_t ra_word : {2U, 1U}) {
    std::vector<StackFrame> frames = TrapUnwinder(core).from_saved_context(*context, ra_word, 31);
    if (is_wanted(frames)) return frames;
  }
  return {};
}

}  // namespace manx::riscv
