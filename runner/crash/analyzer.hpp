// analyzer.hpp: finds out where a target crashed or hangs, by whatever means its launcher has.
#pragma once
#include <functional>
#include "target/queries.hpp"
#include "verdict/attempt.hpp"

namespace manx {

class CrashAnalyzer {
 public:
  CrashAnalyzer(const Image& image, DebugInfo& debug_info, Launcher& launcher, Link& link)
      : image_(image), elf_(image.elf()), debug_info_(debug_info), launcher_(launcher), link_(link) {}

  Crash examine_halt(const Halt& halt, const Capture& output);
  Crash examine_hang();
  Crash examine_death(const Death& death);

 private:
  using ReadBytes = std::function<std::optional<std::string>(Address, size_t)>;
  class Memory;

  std::vector<StackFrame> unwind(const ArmRegisters& registers, Memory& memory);
  std::vector<StackFrame> tidy(const std::vector<StackFrame>& frames, bool from_user);
  std::string unsent_output(Memory& memory) const;
  const std::vector<AddressRange>& ram();
  Memory stopped_memory();
  bool is_below_stack(Address stack_pointer);

  const Image& image_;
  const ElfFile& elf_;
  DebugInfo& debug_info_;
  Launcher& launcher_;
  Link& link_;
  std::vector<AddressRange> ram_;
  Address stack_bottom_ = 0;
  std::optional<Address> stdio_state_;
};

}  // namespace manx
