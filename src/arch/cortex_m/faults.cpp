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
                                              uintptr_t secure_address, uintptr_t r7) {
  manx::wire::Halt<uintptr_t> halt{cause, detail, 0, pc, sp, {0, r7, 0}};
  __asm__ volatile("mrs %0, psp\nmrs %1, ipsr" : "=r"(halt.extra[0]), "=r"(halt.extra[2]));
  if (cause == MANX_CAUSE_EXCEPTION) halt.detail = has_fault_status ? system_control().cfsr : 0;
  if (has_fault_status)
    halt.address = (halt.detail & 0x80) != 0 ? system_control().mmfar : system_control().bfar;
  if (MANX_ARMV8_MAINLINE && cause == MANX_CAUSE_EXCEPTION) {
    // SFSR reads as 0 on the non-secure side, where `detail` and `secure_address` stand for it and SFAR.
    constexpr uint32_t address_is_valid = 0x40;
    const uint32_t status = system_control().sfsr | (detail & 0xff);
    if ((status & address_is_valid) != 0) halt.address = detail != 0 ? secure_address : system_control().sfar;
    halt.extra[2] |= status << 16;
  }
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
#if MANX_ARMV8_MAINLINE
      "msr msplim, r3\n"
      "msr psplim, r3\n"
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
      "1: push {r6, r7}\n"
      "mov r2, lr\n"
      "bl manx_arch_report\n"
      ".balign 4\n"
      "2: .word 0xe000ed08\n"
      "3: .word manx_arch_fault_stack");
}

// When it cannot push a frame, Renode 1.16 takes the handler's address for an EXC_RETURN. With bit 2 set it
// would go on with the process stack, and never enter the handler.
static_assert(MANX_CAUSE_EXCEPTION == 0);
MANX_KEEP __attribute__((naked, aligned(8))) void manx_fault_entry() {
  __asm__ volatile(
      ".syntax unified\n"
#if MANX_ARMV8_MAINLINE
      "movs r1, #0\n"
#endif
      "movs r0, #0\nldr r2, 1f\nbx r2\n.balign 4\n1: .word manx_arch_halt");
}

#if __ARM_ARCH >= 8
MANX_KEEP __attribute__((naked)) void manx_secure_fault_entry(uint32_t /*status*/, uint32_t /*address*/) {
  __asm__ volatile(
      ".syntax unified\nmov r6, r1\nmov r1, r0\nmovs r0, #0\nldr r2, 1f\nbx r2\n.balign 4\n1: .word "
      "manx_arch_halt");
}
#endif

#define MANX_FAULT_HANDLER MANX_KEEP __attribute__((weak, nothrow, alias("manx_fault_entry")))
MANX_FAULT_HANDLER void HardFault_Handler();
MANX_FAULT_HANDLER void MemManage_Handler();
MANX_FAULT_HANDLER void BusFault_Handler();
MANX_FAULT_HANDLER void UsageFault_Handler();
MANX_FAULT_HANDLER void SecureFault_Handler();
}
