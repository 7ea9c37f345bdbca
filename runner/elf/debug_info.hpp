// debug_info.hpp: turns code addresses into functions, files and lines, through libdw.
#pragma once
#include <elfutils/libdw.h>

#include <map>

#include <algorithm>
#include <memory>
#include "elf/elf_file.hpp"
#include "elf/enum_types.hpp"
#include "elf/source_files.hpp"
#include "events/events.hpp"

namespace manx {

// Reads nothing until it is first asked.
class DebugInfo {
 public:
  explicit DebugInfo(const ElfFile& elf) : elf_(elf) {}

  // The function at `address`, then each that it was inlined into. Never empty.
  const std::vector<StackFrame>& frames_at(Address address);

  // The same, for the call that returns to `return_address`.
  const std::vector<StackFrame>& frames_of_call(Address return_address) {
    return frames_at(elf_.code_address(return_address) - 1);
  }

  // The function at `address`, with the place where it is defined.
  StackFrame definition_at(Address address);

  // The values of the enum that is the type of `name`, in the code at `address`.
  Enumerators enumerators_of(std::string_view name, Address address);

  // Where the compiler ran for the code at `address`. Empty if that is not known.
  std::string_view folder_at(Address address);

  // These take `file` as __FILE__ gave it for the code at `address`. The first only joins it to the folder.
  std::string recorded_path(std::string_view file, Address address);
  // The second also undoes -fmacro-prefix-map, which leaves the debug information alone.
  std::string unstamped_path(std::string_view file, Address address);
  // The third undoes every prefix map, if the image has a stamp.
  std::string full_path(std::string_view file, Address address);

  // The main file of each translation unit: its recorded path, and its name as the compiler spelt it.
  std::map<std::string, std::string> unit_files();

  const SourceFiles& source_files();

  // How to unwind, or null.
  Dwarf_CFI* call_frames();

 private:
  struct Function {
    AddressRange range;
    Dwarf_Die die;
  };

  Dwarf* dwarf();
  std::string path_in(Dwarf_Die unit, const char* file);
  void index_units();
  static const Function* find_in(const std::map<Address, Function>& entries, Address address);
  const Function* unit_at(Address address);
  const Function* function_at(Address address);
  std::vector<StackFrame> look_up(Address address);

  const ElfFile& elf_;
  std::optional<SourceFiles> source_files_;
  EnumTypes enum_types_;
  bool opened_ = false;
  std::unique_ptr<Dwarf, decltype(&dwarf_end)> dwarf_{nullptr, dwarf_end};
  std::map<Address, Function> units_;      // by the start of each of their ranges
  std::map<Address, Function> functions_;  // likewise, for the units looked at so far
  std::map<Address, std::vector<StackFrame>> known_;
};

std::string demangle(const std::string& name);

}  // namespace manx
