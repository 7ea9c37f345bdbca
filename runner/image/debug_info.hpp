// debug_info.hpp: turns code addresses into functions, files and lines, through libdw.
#pragma once
#include <elfutils/libdw.h>

#include <map>

#include "events/events.hpp"
#include "image/elf_file.hpp"

namespace manx {

// Reads nothing until it is first asked.
class DebugInfo {
 public:
  explicit DebugInfo(const ElfFile& elf) : elf_(elf) {}

  // The function at `address`, then each that it was inlined into. Never empty.
  const std::vector<StackFrame>& frames_at(Address address);

  // The function at `address`, with the place where it is defined.
  StackFrame definition_at(Address address);

  // `file` as the compiler was given it for the code at `address`, made absolute if it can be.
  std::string full_path(std::string_view file, Address address);

  // How to unwind, or null.
  Dwarf_CFI* call_frames();

 private:
  struct Function {
    AddressRange range;
    Dwarf_Die die;
  };

  Dwarf* dwarf();
  void index_units();
  const Function* function_at(Address address);
  std::vector<StackFrame> look_up(Address address);

  const ElfFile& elf_;
  bool opened_ = false;
  std::unique_ptr<Dwarf, decltype(&dwarf_end)> dwarf_{nullptr, dwarf_end};
  std::map<Address, Function> units_;      // by the start of each of their ranges
  std::map<Address, Function> functions_;  // likewise, for the units looked at so far
  std::map<Address, std::vector<StackFrame>> known_;
};

std::string demangle(const std::string& name);

}  // namespace manx
