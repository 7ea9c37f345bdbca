// semihosting_call.hpp: the trap that asks a debugger or an emulator for a service.
#pragma once
#include <stdint.h>

#if __ARM_ARCH_PROFILE == 'M'
#define MANX_SEMIHOSTING_TRAP "bkpt 0xab"
#elif defined(__thumb__)
#define MANX_SEMIHOSTING_TRAP "svc 0xab"
#else
#define MANX_SEMIHOSTING_TRAP "svc 0x123456"
#endif

namespace manx::arch {

inline uintptr_t semihosting_call(uintptr_t operation, const void* block) {
  register uintptr_t r0 __asm__("r0") = operation;
  register const void* r1 __asm__("r1") = block;
  // In supervisor mode a real SVC overwrites lr.
  __asm__ volatile(MANX_SEMIHOSTING_TRAP : "+r"(r0) : "r"(r1) : "memory", "lr");
  return r0;
}

}  // namespace manx::arch
