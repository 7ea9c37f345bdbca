// semihosting.cpp: the trap that asks a debugger or an emulator for a service, on ARM7.
#include <manx/arch.h>

#ifdef __thumb__
#define MANX_SEMIHOSTING_TRAP "svc 0xab"
#else
#define MANX_SEMIHOSTING_TRAP "svc 0x123456"
#endif

uintptr_t manx_arch_semihosting_call(uintptr_t operation, const void* block) {
  register uintptr_t r0 __asm__("r0") = operation;
  register const void* r1 __asm__("r1") = block;
  // In supervisor mode a real SVC overwrites lr.
  __asm__ volatile(MANX_SEMIHOSTING_TRAP : "+r"(r0) : "r"(r1) : "memory", "lr");
  return r0;
}
