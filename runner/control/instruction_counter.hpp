// instruction_counter.hpp: gives a BENCH under QEMU the exact number of instructions run so far.
//
// A timer of the machine's would be coarse, could go round, and may be the firmware's. So QEMU stops at
// manx_bench_mark, its monitor tells its own count, and that is stored in manx_bench_instructions.
#pragma once
#include <cstdint>

#include "control/gdb_stub.hpp"
#include "image/image.hpp"
#include "system/child_process.hpp"

namespace manx {

class InstructionCounter {
 public:
  explicit InstructionCounter(const Image& image);

  // Adds QEMU's options and descriptors, if the image has a BENCH.
  void prepare(std::vector<std::string>& command, std::vector<int>& descriptors);

  // The runner's end, if there is one.
  Descriptor& monitor() { return monitor_.ours; }

  // Once QEMU has started, and while it is stopped. Each throws RigError.
  void arm(GdbStub& stub);
  // A gdb that connects clears every breakpoint.
  void rearm(GdbStub& stub) const;
  // Returns whether `packet` was a stop at the mark, from which the target is running again. `request` is
  // the debugger's last packet, if there is a debugger.
  bool serve(std::string_view packet, std::string_view request, GdbStub& stub);

  // While QEMU counts, a timer no longer makes it look for input, which the nRF51's UART relies on.
  void wake();

 private:
  uint64_t ask_monitor(std::string_view command);

  Address mark_ = 0;
  Address count_ = 0;
  size_t pc_ = 0;  // its number
  Pipe monitor_;
  std::string unread_;
  bool is_armed_ = false;
};

}  // namespace manx
