// family.hpp: the object files and the tools of every 32-bit ARM core.
#pragma once
#include <elf.h>

#include "processor/family.hpp"

namespace manx {

inline const ProcessorFamily* arm_family() {
  static const ProcessorFamily family{
      .is_call =
          [](const Relocation& relocation) {
            return relocation.type == R_ARM_CALL || relocation.type == R_ARM_JUMP24 ||
                   relocation.type == R_ARM_THM_PC22 || relocation.type == R_ARM_THM_JUMP24;
          },
      .function_flags = 1,  // Thumb
      .unwind_sections = ".ARM.ex",
      // A branch to itself, or back to a nop or a wfi, in Thumb and in ARM state.
      .empty_loops = {"\xfe\xe7",
                      {"\0\xbf\xfd\xe7", 4},
                      "\xc0\x46\xfd\xe7",
                      "\x30\xbf\xfd\xe7",
                      "\xfe\xff\xff\xea",
                      {"\0\0\xa0\xe1\xfd\xff\xff\xea", 8}},
      .tools = {
          "arm-none-eabi-",
          "gcc-arm-none-eabi",
          "binutils-arm-none-eabi",
          {{"libc_nano.a", "libnewlib-arm-none-eabi"}, {"libstdc++.a", "libstdc++-arm-none-eabi-newlib"}}}};
  return &family;
}

}  // namespace manx
