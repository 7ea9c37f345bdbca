// analyzer.hpp: finds out why and where a target has stopped.
#pragma once
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "image/image.hpp"
#include "verdict/attempt.hpp"

namespace manx {

// Takes an address in the running target. Gives nothing if it cannot be read.
using ReadMemory = std::function<std::optional<std::string>(Address address, size_t size)>;

// The means to look into a target that has stopped.
struct StoppedTarget {
  ReadMemory read;
  std::optional<ProcessId> process;
  Registers registers;  // unless it has reported its own halt
};

class CrashAnalyzer {
 public:
  CrashAnalyzer(const Image& image, DebugInfo& debug_info)
      : image_(image), elf_(image.elf()), debug_info_(debug_info) {}

  Crash analyze_halt(const Halt& halt, const StoppedTarget& target, const Capture& output);
  Crash analyze_hang(const StoppedTarget& target);
  // For a fault that an emulator or a probe has seen from outside.
  Crash analyze_stop(const std::string& cause, const StoppedTarget& target);

 private:
  class Memory;

  // Of a microcontroller.
  struct Layout {
    std::vector<AddressRange> ram;
    Address stack_bottom = 0;
    std::optional<Address> stdio_state;
  };

  // Gives the whole backtrace, and the unsent output.
  Crash unwind(const std::optional<Halt>& halt, const StoppedTarget& target, Address task_stack = 0);
  Crash analyze_running(const StoppedTarget& target);
  void tidy(Crash& crash, bool from_user);
  std::string unsent_output(Memory& memory);
  const Layout& layout();
  bool is_below_stack(Address stack_pointer);

  const Image& image_;
  const ElfFile& elf_;
  DebugInfo& debug_info_;
  std::optional<Layout> layout_;
};

}  // namespace manx
