// conformance.c: the kinds of fault that a Cortex-M adds to ../../conformance/faults.c.
#include <manx/arch.h>
#include <manx/test.h>

#define REGISTER(address) (*(volatile uint32_t*)(address))

static void pend_interrupt_0(void) {
  REGISTER(0xe000e100) = 1;
  REGISTER(0xe000e200) = 1;
  __asm__ volatile("dsb\nisb" ::: "memory");
}

TEST(catches, interrupt_with_no_handler) { CHECK_FAULTS(pend_interrupt_0()); }

// It becomes a HardFault, which on the non-secure side needs the secure side's help.
TEST(catches, fault_with_interrupts_masked) { CHECK_FAULTS(manx_arch_lock(); __builtin_trap()); }

#if __ARM_ARCH_ISA_THUMB == 2
// FreeRTOS does this as it starts.
TEST(allows, reading_the_vector_table) { CHECK_NE(REGISTER(REGISTER(0xe000ed08)), 0); }
#endif
