// runtime.cpp: the dead ends of the libraries, with those that only ARM's ABI has.
#include "../common/c_library.hpp"

extern "C" {

MANX_DEAD_END void __aeabi_idiv0() { halt_for_caller(MANX_CAUSE_DIVISION, 0); }
MANX_DEAD_END void __aeabi_ldiv0() { halt_for_caller(MANX_CAUSE_DIVISION, 0); }

#if __ARM_ARCH_PROFILE == 'M'
// The fault handlers, as the vector table of picolibc's own start-up code names them.
MANX_KEEP __attribute__((weak, naked)) void arm_hardfault_isr() {
  __asm__ volatile("ldr r0, 1f\nbx r0\n.balign 4\n1: .word manx_fault_entry");
}
#define MANX_SAME_HANDLER MANX_KEEP __attribute__((weak, nothrow, alias("arm_hardfault_isr")))
MANX_SAME_HANDLER void arm_memmanage_isr();
MANX_SAME_HANDLER void arm_busfault_isr();
MANX_SAME_HANDLER void arm_usagefault_isr();
#endif

// Nearly every C++ function names this, which would link 4 KB of unwinder. An image that throws links
// the unwinder anyway, and its definition replaces this one. Its pr1 is weak, and must not be stubbed.
MANX_DEAD_END void __aeabi_unwind_cpp_pr0() { halt_for_caller(MANX_CAUSE_TERMINATE, 0); }
}
