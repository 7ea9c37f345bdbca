// faults.cpp: catches faults on ARM7.
//
// The code that faulted has its sp and lr in another mode's bank, so each entry steps back into that
// mode to fetch them. The report then runs in Undefined mode, on the stack that manx_arch_start gave it.
#include <manx/arch.h>
#include <manx/port.h>

#include "modes.hpp"

#define MANX_ENTRY_POINT MANX_KEEP __attribute__((naked, target("arm")))

// An exception's cause has the number of its vector from bit 8 up, or 0 for one that has no handler.
static_assert(MANX_CAUSE_EXCEPTION == 0);

extern "C" {

// In: r0 cause, r1 detail, r2 address, r3 pc, r6 the status of the code to describe. User mode has System
// mode's bank.
MANX_ENTRY_POINT void manx_arch_report() {
  __asm__ volatile(
      "tst r6, #0xf\n"
      "orreq r6, r6, #0xf\n"
      "bic r6, r6, #0x20\n"
      "orr r6, r6, #0xc0\n"
      "msr cpsr_c, r6\n"
      "mov r4, sp\n"
      "mov r5, lr\n"
      "msr cpsr_c, #0xdb\n"
      "push {r0-r5, r7, r11}\n"
      "mov r0, sp\n"
      "b manx_core_halt");
}

MANX_ENTRY_POINT void manx_arch_halt(ManxCause /*cause*/, uintptr_t /*detail*/) {
  __asm__ volatile("mov r3, lr\nmrs r6, cpsr\nb manx_arch_report");
}

// lr is one instruction past an undefined one, 4 bytes past a bad fetch and 8 past a bad access.
MANX_ENTRY_POINT void manx_undefined_entry() {
  __asm__ volatile(
      "mov r0, #0x100\nmrs r6, spsr\ntst r6, #0x20\nsubeq r3, lr, #4\nsubne r3, lr, #2\nb manx_arch_report");
}

MANX_ENTRY_POINT void manx_prefetch_abort_entry() {
  __asm__ volatile("mov r0, #0x300\nmrs r6, spsr\nsub r3, lr, #4\nb manx_arch_report");
}

MANX_ENTRY_POINT void manx_data_abort_entry() { __asm__ volatile("mov r1, #0\nb manx_data_abort_at"); }

// For a core with an MMU. In: r1 its fault status, r2 its fault address.
MANX_ENTRY_POINT void manx_data_abort_at() {
  __asm__ volatile("mov r0, #0x400\nmrs r6, spsr\nsub r3, lr, #8\nb manx_arch_report");
}

MANX_ENTRY_POINT void manx_fault_entry() {
  __asm__ volatile("mov r0, #0\nmrs r1, cpsr\nmrs r6, spsr\nsub r3, lr, #4\nb manx_arch_report");
}

#define MANX_WEAK_HANDLER(name, entry) \
  MANX_ENTRY_POINT __attribute__((weak)) void name() { __asm__ volatile("b " #entry); }
MANX_WEAK_HANDLER(Undef_Handler, manx_undefined_entry)
MANX_WEAK_HANDLER(PAbt_Handler, manx_prefetch_abort_entry)
MANX_WEAK_HANDLER(DAbt_Handler, manx_data_abort_entry)
}
