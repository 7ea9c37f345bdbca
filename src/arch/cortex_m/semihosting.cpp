// semihosting.cpp: the trap that asks a debugger or an emulator for a service, on Cortex-M.
#include <manx/arch.h>

uintptr_t manx_arch_semihosting_call(uintptr_t operation, const void* block) {
  register uintptr_t r0 __asm__("r0") = operation;
  register const void* r1 __asm__("r1") = block;
  __asm__ volatile("bkpt 0xab" : "+r"(r0) : "r"(r1) : "memory");
  return r0;
}
