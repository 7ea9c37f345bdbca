// arm7_vectors.hpp: the exception vectors and reset code of an ARM7 board. One of its files includes this.
#pragma once
#include <manx/arch.h>
#include <manx/detail/records.h>

#ifndef MANX_MODE_STACK_BYTES
#define MANX_MODE_STACK_BYTES 1024
#endif
#ifndef MANX_DATA_ABORT_HANDLER
#define MANX_DATA_ABORT_HANDLER DAbt_Handler
#endif

#define MANX_ENTRY_POINT MANX_KEEP __attribute__((naked, target("arm")))

// NOLINTBEGIN(misc-definitions-in-headers): a second inclusion is meant not to link.
extern "C" {

// A handler is entered straight from its vector: declare it __attribute__((interrupt("IRQ"))), in ARM code.
#define MANX_WEAK_HANDLER(name) \
  MANX_ENTRY_POINT __attribute__((weak)) void name() { __asm__ volatile("b manx_fault_entry"); }
MANX_EACH(MANX_WEAK_HANDLER, SWI_Handler, IRQ_Handler, FIQ_Handler)

MANX_ENTRY_POINT __attribute__((section(".vectors"))) void manx_board_vectors() {
  __asm__ volatile(
      ".rept 5\nldr pc, [pc, #24]\n.endr\n"
      ".word 0xb8a06f58\n"  // the LPC2000's boot loader starts the image only if the eight sum to 0
      ".rept 2\nldr pc, [pc, #24]\n.endr\n"
      ".word Reset_Handler, Undef_Handler, SWI_Handler, PAbt_Handler, " MANX_EXPAND_QUOTE(MANX_DATA_ABORT_HANDLER) ", 0\n"
      ".word IRQ_Handler, FIQ_Handler");
}

// Undefined, FIQ, IRQ and Supervisor mode get a stack each. Tests run in System mode, with
// interrupts on as they are on Cortex-M.
MANX_ENTRY_POINT void Reset_Handler() {
  __asm__ volatile(
      "ldr r0, 1f\n"
      ".irp mode, 0xdb, 0xd1, 0xd2, 0xd3\n"
      "msr cpsr_c, #\\mode\nmov sp, r0\nsub r0, r0, #" MANX_EXPAND_QUOTE(MANX_MODE_STACK_BYTES) "\n"
      ".endr\n"
      "msr cpsr_c, #0x1f\nmov sp, r0\n"
      "b manx_board_start\n"
      "1: .word manx_stack_top");
}
}
// NOLINTEND(misc-definitions-in-headers)
