// modes.hpp: the ARM7's status register, which only ARM code can reach.
#pragma once
#include <stdint.h>

// Thumb code calls such a function through the linker's veneer.
#define MANX_ARM_CODE __attribute__((target("arm"), noinline))

#define MANX_FAULT_STACK_BYTES 768

namespace manx::arch {

constexpr uint32_t mode_bits = 0x1f;
constexpr uint32_t interrupts_masked = 0xc0;

}  // namespace manx::arch
