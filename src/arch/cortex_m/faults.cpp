// faults.cpp: catches faults on Cortex-M.
//
// It sends registers only. The runner reads the stacked frame itself, so a ruined stack pointer cannot
// fault the handler.
#include "faults.hpp"

#include <manx/arch.h>
#include <manx/port.h>

#include "registers.hpp"

using namespace manx::arch;

extern "C" {

MANX_KEEP MANX_NORETURN void manx_arch_report(uintptr_t cause, uintptr_t detail, uintptr_t pc, uintptr_t sp,
                                              uintptr_t r7) {
  manx::wire::Halt<uintptr_t> halt{cause, detail, 0, pc, sp, {0, r7, 0}};
  __asm__ volatile("mrs %0, psp\nmrs %1, ipsr" : "=r"(halt.extra[0]), "=r"(halt.extra[2]));
  if (cause == MANX_CAUSE_EXCEPTION) halt.detail = has_fault_status ? system_control().cfsr : 0;
  if (has_fault_status)
    halt.address = (halt.detail & 0x80) != 0 ? system_control().mmfar : system_control().bfar;
  manx_core_halt(&halt);
}

// The MPU goes off first, since a null guard would hide the vector table. A stack pointer that is
// already near its place stays, so that the firmware's own handler, or code before manx_main, keeps its
// frames.
MANX_KEEP __attribute__((naked)) void manx_arch_halt(ManxCause /*cause*/, uintptr_t /*detail*/) {
  __asm__ volatile(
      ".syntax unified\n"
      "cpsid i\n"
      "ldr r2, 2f\n"
#if __ARM_ARCH_ISA_THUMB == 2
      "movs r3, #0\n"
      "str r3, [r2, #0x8c]\n"
      "isb\n"
#endif
      "ldr r2, [r2]\n"
      "ldr r2, [r2]\n"
      "ldr r3, 3f\n"
      "ldr r3, [r3]\n"
      "subs r4, r2, r3\n"
      "lsrs r4, r4, #16\n"
      "bne 0f\n"
      "mov r2, r3\n"
      "0: mov r3, sp\n"
      "subs r4, r2, r3\n"
      "lsrs r4, r4, #9\n"
      "beq 1f\n"
      "mov sp, r2\n"
      "1: push {r7, lr}\n"
      "mov r2, lr\n"
      "bl manx_arch_report\n"
      ".balign 4\n"
      "2: .word 0xe000ed08\n"
      "3: .word manx_arch_fault_stack");
}

static_assert(MANX_CAUSE_EXCEPTION == 0);
MANX_KEEP __attribute__((naked)) void manx_fault_entry() {
  __asm__ volatile(".syntax unified\nmovs r0, #0\nldr r1, 1f\nbx r1\n.balign 4\n1: .word manx_arch_halt");
}

#define MANX_FAULT_HANDLER MANX_KEEP __attribute__((weak, nothrow, alias("manx_fault_entry")))
MANX_FAULT_HANDLER void HardFault_Handler();
MANX_FAULT_HANDLER void MemManage_Handler();
MANX_FAULT_HANDLER void BusFault_Handler();
MANX_FAULT_HANDLER void UsageFault_Handler();
}
