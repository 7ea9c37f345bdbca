// faults.cpp: catches faults on RISC-V.
//
// For a trap, a halt has mcause as its detail, mtval as its address, and mepc. Its extra words are ra, s0 and
// mtvec.
#include "faults.hpp"

#include <manx/arch.h>
#include <manx/detail/records.h>
#include <manx/port.h>

#include "registers.hpp"

using namespace manx::arch;

// mtvec may name one of these, and holds its mode in the lowest two bits.
#define MANX_TRAP_ENTRY MANX_KEEP __attribute__((naked, aligned(4)))

extern "C" {

MANX_KEEP ManxFaultStack manx_arch_fault_stack;

MANX_KEEP MANX_NORETURN void manx_arch_report(uintptr_t cause, uintptr_t detail, uintptr_t ra, uintptr_t sp,
                                              uintptr_t s0) {
  manx::wire::Halt<uintptr_t> halt{cause, detail, read_csr<mtval>(), ra, sp, {ra, s0, read_csr<mtvec>()}};
  if (cause == MANX_CAUSE_EXCEPTION) {
    halt.detail = read_csr<mcause>();
    halt.pc = read_csr<mepc>();
  }
  manx_core_halt(&halt);
}

// A debugger stops here, and takes t1 for the return address. With no place for the report, as before
// manx_main, the stack pointer stays unless it has run out of room.
MANX_KEEP __attribute__((naked)) void manx_arch_stop() {
  __asm__ volatile(
#ifdef __GCC_HAVE_DWARF2_CFI_ASM
      ".cfi_return_column 6\n"
#endif
      MANX_WITH_CSRS("csrci mstatus, 8")
      "mv a2, ra\n"
      "mv a3, sp\n"
      "mv a4, s0\n"
      "la a5, manx_arch_fault_stack\n"
      "lw sp, 0(a5)\n"
      "lw a5, 4(a5)\n"
      "not a5, a5\n"
      "beq a5, sp, 1f\n"
      "mv sp, a3\n"
      ".weak manx_stack_bottom, manx_stack_top\n"
      "lui a5, %hi(manx_stack_bottom)\n"
      "addi a5, a5, %lo(manx_stack_bottom)\n"
      "addi a5, a5, " MANX_EXPAND_QUOTE(MANX_FAULT_STACK_BYTES) "\n"
      "bgeu sp, a5, 1f\n"
      "lui sp, %hi(manx_stack_top)\n"
      "addi sp, sp, %lo(manx_stack_top)\n"
      "1: tail manx_arch_report");
}

MANX_KEEP __attribute__((naked)) void manx_arch_halt(ManxCause /*cause*/, uintptr_t /*detail*/) {
  __asm__ volatile("mv t1, ra\nj manx_arch_stop");
}

// A debugger looks just before a return address, so t1 points past the start of the instruction.
static_assert(MANX_CAUSE_EXCEPTION == 0);
MANX_TRAP_ENTRY void manx_arch_trap() {
  __asm__ volatile(MANX_WITH_CSRS("csrr t1, mepc") "addi t1, t1, 2\nli a0, 0\nj manx_arch_stop");
}

MANX_TRAP_ENTRY void manx_fault_entry() { __asm__ volatile("j manx_arch_trap"); }
}
