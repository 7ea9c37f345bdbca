#include "processor/cortex_m/backtrace.hpp"

#include <utility>

#include "processor/arm/arm_unwinder.hpp"

namespace manx::cortex_m {
namespace {

// CFSR's MSTKERR and STKERR.
constexpr uint64_t stacking_errors = 0x1010;
constexpr uint64_t stack_limit_error = 1 << 20;  // STKOF

class ExceptionUnwinder : public ArmUnwinder {
 public:
  explicit ExceptionUnwinder(const StoppedCore& core) : ArmUnwinder(core) {
    if (core.registers.size() > register_count) process_stack_ = core.registers[register_count];
    if (!core.halt) return;
    process_stack_ = core.halt->extra[0];
    is_in_fault_handler_ = cause_of(*core.halt) == MANX_CAUSE_EXCEPTION;
    has_stacking_failed_ = is_in_fault_handler_ && (core.halt->detail & stacking_errors) != 0;
    is_at_stack_limit_ = is_in_fault_handler_ && (core.halt->detail & stack_limit_error) != 0;
  }

  ExceptionUnwinder(const StoppedCore& core, uint32_t process_stack)
      : ArmUnwinder(core), process_stack_(process_stack) {}

 private:
  [[nodiscard]] bool follows_call(uint32_t address) const override {
    return (address & 1) != 0 && ArmUnwinder::follows_call(address);
  }

  [[nodiscard]] bool is_exception_return(uint32_t address) const override { return address >= 0xffffff00; }

  bool pop_exception_frame() override {
    if (std::exchange(is_in_fault_handler_, false)) calls_.clear();
    auto& registers = state_.registers;
    const uint32_t how = *state_.pc;
    if ((how & 4) != 0) registers[sp] = process_stack_;
    if (!registers[sp]) return false;
    const uint32_t frame = *registers[sp];
    if (std::exchange(is_at_stack_limit_, false) && !is_exception_frame(core_, frame))
      has_stacking_failed_ = true;
    if (std::exchange(has_stacking_failed_, false) || !core_.read(frame)) return find_caller_by_search();
    const std::optional<uint32_t> status = core_.read(frame + 28);
    registers[lr] = core_.read(frame + 20);
    const uint32_t frame_bytes = (how & 0x10) != 0 ? 32 : 104;  // more with floating-point registers
    registers[sp] = frame + frame_bytes + ((status.value_or(0) & 0x200) != 0 ? 4 : 0);
    state_.pc = core_.read(frame + 24);
    state_.pc_is_return_address = false;
    return state_.pc.has_value();
  }

  std::optional<uint32_t> process_stack_;
  // The firmware's own fault handler may have called Manx, and is not where the fault was.
  bool is_in_fault_handler_ = false;
  // The processor could not push its frame, so the pc of the fault is lost.
  bool has_stacking_failed_ = false;
  // At MSPLIM the processor pushes a frame only if there is room, and does not say whether there was.
  bool is_at_stack_limit_ = false;
};

}  // namespace

// A frame has a pc in the code, and the Thumb bit in its xPSR.
bool is_exception_frame(const StoppedCore& core, uint32_t frame) {
  const uint32_t place = core.read(frame + 24).value_or(1);
  return place % 2 == 0 && core.elf.is_code(place) && (core.read(frame + 28).value_or(0) >> 24 & 1) != 0;
}

std::vector<StackFrame> backtrace_from(const StoppedCore& core, uint32_t frame, bool has_floats,
                                       uint32_t r7) {
  Unwinder::State state{.pc = has_floats ? 0xffffffed : 0xfffffffd, .pc_is_return_address = true};
  state.registers[ArmUnwinder::thumb_fp] = r7;
  return ExceptionUnwinder(core, frame).unwind(state);
}

std::vector<StackFrame> backtrace(const StoppedCore& core) {
  ExceptionUnwinder unwinder(core);
  return unwinder.unwind(unwinder.first_state());
}

}  // namespace manx::cortex_m
