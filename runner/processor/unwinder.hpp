// unwinder.hpp: walks a microcontroller's stack from the host, with the image's call-frame information.
//
// libdw's own unwinder knows neither exception frames nor a stack whose top was never written.
#pragma once
#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <utility>
#include <vector>

#include "processor/processor.hpp"

namespace manx {

class Unwinder {
 public:
  // DWARF's numbers of the registers.
  struct Convention {
    size_t stack_pointer = 0;
    size_t return_address = 0;
    std::vector<size_t> frame_pointers;  // the first is the one that is pushed beside the return address
  };

  struct State {
    std::array<std::optional<uint32_t>, 32> registers;
    std::optional<uint32_t> pc;
    bool pc_is_return_address = false;
  };

  Unwinder(const StoppedCore& core, Convention convention)
      : core_(core), convention_(std::move(convention)) {}
  virtual ~Unwinder() = default;

  // Innermost first.
  std::vector<StackFrame> unwind(const State& innermost);

 protected:
  // A true return address has a call before it. This keeps stale or overwritten words out of a backtrace.
  [[nodiscard]] virtual bool follows_call(uint32_t address) const = 0;

  // For a processor that marks the return from a handler with a special address.
  [[nodiscard]] virtual bool is_exception_return(uint32_t /*address*/) const { return false; }
  virtual bool pop_exception_frame() { return false; }

  // For a processor whose handlers are entered with the interrupted code's return address still in place. It
  // is asked once the function at `address` has been unwound.
  virtual bool has_no_caller(Address /*address*/) { return false; }

  // Finds the innermost caller when the pc is lost.
  bool find_caller_by_search();

  const StoppedCore& core_;
  State state_;
  std::vector<Address> calls_;  // for a caller, an address within its call instruction

 private:
  bool step_by_frame_rules(Dwarf_Frame* frame);
  bool step_to_caller(Address address);

  Convention convention_;
  // Code that may throw has its rules in .eh_frame alone.
  std::unique_ptr<Dwarf_CFI, decltype(&dwarf_cfi_end)> exception_rules_{dwarf_getcfi_elf(core_.elf.handle()),
                                                                        dwarf_cfi_end};
};

}  // namespace manx
