// semihosting.cpp: the trap that asks a debugger or an emulator for a service, on RISC-V.
#include <manx/arch.h>

// The two shifts tell it from a breakpoint. All three must be uncompressed, and within one page.
__attribute__((naked, aligned(16))) uintptr_t manx_arch_semihosting_call(uintptr_t /*operation*/,
                                                                         const void* /*block*/) {
  __asm__ volatile(
      ".option push\n.option norvc\nslli zero, zero, 31\nebreak\nsrai zero, zero, 7\n.option pop\nret");
}
