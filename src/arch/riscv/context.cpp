// context.cpp: whose stack this is, and how to leave it, on RISC-V.
#include <manx/arch.h>
#include <manx/detail/records.h>
#include <manx/port.h>
#include <manx/rtos.h>

#include "faults.hpp"
#include "registers.hpp"

__asm__(MANX_RECORD(MANX_RECORD_PROCESSOR, "0", "0", "riscv", MANX_NO_TEXT, MANX_NO_TEXT));

#pragma weak manx_rtos_is_in_task
#pragma weak manx_stack_limit

// The entry point, as Manx's boards and most start-up code name it.
extern "C" __attribute__((weak)) void Reset_Handler();
extern "C" __attribute__((weak)) void _start();

using namespace manx::arch;

namespace {

__attribute__((always_inline)) inline uintptr_t stack_pointer() {
  uintptr_t stack = 0;
  __asm__ volatile("mv %0, sp" : "=r"(stack));
  return stack;
}

[[noreturn]] void enter(void (*function)()) {
  const uintptr_t stack = manx_arch_fault_stack.top - MANX_FAULT_STACK_BYTES;
  __asm__ volatile("mv sp, %0\njalr %1" ::"r"(stack), "r"(function) : "memory");
  __builtin_unreachable();
}

}  // namespace

// It keeps its name, by which the runner tells this write to mtvec from the firmware's.
__attribute__((noinline)) void manx_arch_start() {
  if (read_csr<mtvec>() == 0) write_csr<mtvec>(reinterpret_cast<uintptr_t>(manx_arch_trap));
  write_csr<mcause>(0);
  manx_arch_fault_stack = {stack_pointer(), ~stack_pointer()};
  if (manx_rtos_is_in_task != nullptr && manx_rtos_is_in_task()) manx_task_stack = stack_pointer();
  enter(manx_core_serve);
}

// No register says that a handler is running. But a trap masks interrupts and sets MPP, which mret lowers
// again. A core with no user mode cannot lower it, so there masked code that follows a trap counts too.
bool manx_arch_is_foreign() {
  return (read_csr<mstatus>() & (came_from_machine_mode | interrupts_on)) == came_from_machine_mode &&
         read_csr<mcause>() != 0;
}

// Only its bounds tell the tests' stack from that of another task.
void manx_arch_unwind() {
  // A kernel's manx_stack_limit is that of whichever task runs.
  if (manx_task_stack != 0) return;
  const uintptr_t top = manx_arch_fault_stack.top;
  uintptr_t limit = manx_stack_limit != nullptr ? address_of(manx_stack_limit()) : 0;
  if (limit == 0 && top <= address_of(manx_stack_top)) limit = address_of(manx_stack_bottom);
  if (limit != 0 && limit <= stack_pointer() && stack_pointer() < top) enter(manx_core_unwound);
}

uintptr_t manx_arch_lock() {
  uintptr_t earlier = 0;
  __asm__ volatile(MANX_WITH_CSRS("csrrci %0, mstatus, 8") : "=r"(earlier)::"memory");
  return earlier & interrupts_on;
}

void manx_arch_unlock(uintptr_t earlier) {
  __asm__ volatile(MANX_WITH_CSRS("csrs mstatus, %0")::"r"(earlier) : "memory");
}

// The architecture has no way to ask for a reset. A board that has one defines this.
__attribute__((weak)) void manx_reset() {
  manx_arch_lock();
  if (Reset_Handler != nullptr) Reset_Handler();
  if (_start != nullptr) _start();
  for (;;) __asm__ volatile("wfi");
}

void manx_arch_restart() { manx_reset(); }

__attribute__((weak)) unsigned long manx_cycles() { return read_csr<mcycle>(); }
