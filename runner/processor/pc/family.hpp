// family.hpp: the object files of x86-64 and AArch64.
#pragma once
#include <elf.h>

#include <cstdint>

#include "processor/family.hpp"

namespace manx {

inline const ProcessorFamily* pc_family() {
  static const ProcessorFamily family{
      .is_call =
          [](const Relocation& relocation) {
            if (relocation.machine == EM_AARCH64)
              return relocation.type == R_AARCH64_CALL26 || relocation.type == R_AARCH64_JUMP26;
            // x86-64 has one type for a call and for an address, so the opcode must tell.
            const std::string_view code = relocation.code;
            const uint64_t opcode = relocation.offset - 1;
            const bool is_through_table = opcode - 1 < code.size() && code[opcode - 1] == '\xff';
            return opcode < code.size() &&
                   (code[opcode] == '\xe8' || code[opcode] == '\xe9' || is_through_table);
          },
      .empty_loops = {"\xeb\xfe", "\x90\xeb\xfd", "\xe9\xfb\xff\xff\xff"}};
  return &family;
}

}  // namespace manx
