// vectors.cpp: the exception vectors and reset code of the Versatile board with an ARMv4T core.
#include <manx/arch.h>

#define MANX_ENTRY_POINT MANX_KEEP __attribute__((naked, target("arm")))

extern "C" {

// A handler is entered straight from its vector: declare it __attribute__((interrupt("IRQ"))), in ARM code.
#define MANX_WEAK_HANDLER(name) \
  MANX_ENTRY_POINT __attribute__((weak)) void name() { __asm__ volatile("b manx_fault_entry"); }
MANX_EACH(MANX_WEAK_HANDLER, SWI_Handler, IRQ_Handler, FIQ_Handler)

// The MMU's fault address goes with the report.
MANX_ENTRY_POINT void manx_board_data_abort() {
  __asm__ volatile("mrc p15, 0, r1, c5, c0, 0\nmrc p15, 0, r2, c6, c0, 0\nb manx_data_abort_at");
}

MANX_ENTRY_POINT __attribute__((section(".vectors"))) void manx_board_vectors() {
  __asm__ volatile(
      ".rept 8\nldr pc, [pc, #24]\n.endr\n"
      ".word Reset_Handler, Undef_Handler, SWI_Handler, PAbt_Handler, manx_board_data_abort, 0\n"
      ".word IRQ_Handler, FIQ_Handler");
}

// Undefined, FIQ, IRQ and Supervisor mode get 4 KiB of stack each. Tests run in System mode, with
// interrupts on as they are on Cortex-M.
MANX_ENTRY_POINT void Reset_Handler() {
  __asm__ volatile(
      "ldr r0, 1f\n"
      ".irp mode, 0xdb, 0xd1, 0xd2, 0xd3\n"
      "msr cpsr_c, #\\mode\nmov sp, r0\nsub r0, r0, #4096\n"
      ".endr\n"
      "msr cpsr_c, #0x1f\nmov sp, r0\n"
      "b manx_board_start\n"
      "1: .word manx_stack_top");
}
}
