// conformance.c: the kinds of fault that RISC-V adds to ../../conformance/faults.c.
#include <manx/arch.h>
#include <manx/test.h>

// __builtin_trap is an ebreak here.
TEST(catches, illegal_instruction) { CHECK_FAULTS(__asm__ volatile("unimp")); }
TEST(catches, environment_call_with_no_handler) { CHECK_FAULTS(__asm__ volatile("ecall")); }
TEST(catches, fault_with_interrupts_masked) { CHECK_FAULTS(manx_arch_lock(); __builtin_trap()); }
