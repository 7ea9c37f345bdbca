// vectors.cpp: the reset code and the vector table of a RISC-V board.
#include <manx/arch.h>
#include <manx/port.h>

#include "../registers.hpp"

extern "C" {

// An interrupt that nobody handles is a fault.
MANX_KEEP __attribute__((naked)) void Default_Handler() { __asm__ volatile("j manx_fault_entry"); }

// A handler is entered straight from its vector: declare it __attribute__((interrupt)).
#define MANX_WEAK_HANDLER(name) \
  MANX_KEEP __attribute__((weak, nothrow, alias("Default_Handler"))) void name();
MANX_EACH(MANX_WEAK_HANDLER, MachineSoftware_Handler, MachineTimer_Handler, MachineExternal_Handler)

// Tests run with interrupts on and each source off, as they do on Cortex-M. The linker must not shorten the
// table's jumps, and then cannot align it, so the start of FLASH does that.
MANX_KEEP __attribute__((naked, section(".vectors"))) void Reset_Handler() {
  __asm__ volatile(
      ".option push\n.option norelax\n"
      "la sp, manx_stack_top\n"
      "la t0, 1f + 1\n"  // vectored
#ifdef __riscv_flen
      "li t1, 0x2008\n"  // FS, MIE
#else
      "li t1, 8\n"
#endif
      MANX_WITH_CSRS("csrw mtvec, t0\ncsrw mie, zero\ncsrs mstatus, t1")
      "tail manx_board_start\n"
      ".balign 64\n"
      ".option norvc\n"
      "1:\n"
      ".irp handler, %0, %1, %2\n.rept 3\nj manx_fault_entry\n.endr\nj \\handler\n.endr\n"
      ".rept 20\nj manx_fault_entry\n.endr\n"
      ".option pop" ::"i"(MachineSoftware_Handler),
      "i"(MachineTimer_Handler), "i"(MachineExternal_Handler));
}
}
