// context.cpp: whose stack this is, and how to leave it, on Cortex-M.
#include <manx/arch.h>
#include <manx/detail/records.h>
#include <manx/port.h>

#include "faults.hpp"
#include "registers.hpp"

__asm__(MANX_RECORD(MANX_RECORD_PROCESSOR, "0", "0", "cortex_m", MANX_NO_TEXT, MANX_NO_TEXT));

using namespace manx::arch;

MANX_KEEP uintptr_t manx_arch_fault_stack;

namespace {

// A task under an RTOS, that is. Nothing here can tell one task's stack from another's.
bool on_process_stack() {
  uint32_t control = 0;
  __asm__ volatile("mrs %0, control" : "=r"(control));
  return (control & 2) != 0;
}

// A BusFault stays pending while a test has masked interrupts, and would reach another test or none.
// Unprivileged code reads both masks as 0, and so never comes to read SHCSR.
void take_held_bus_fault([[maybe_unused]] uintptr_t interrupt_mask) {
#if __ARM_ARCH_ISA_THUMB == 2
  constexpr uint32_t bus_fault_pending = 1 << 14;
  uintptr_t fault_mask = 0;
  __asm__ volatile("mrs %0, faultmask" : "=r"(fault_mask));
  if ((interrupt_mask | fault_mask) != 0 && (system_control().shcsr & bus_fault_pending) != 0)
    __asm__ volatile("cpsie if\nisb\ncpsid i" ::: "memory");
#endif
}

[[noreturn]] void enter(void (*function)()) {
  const uintptr_t stack = manx_arch_fault_stack - MANX_FAULT_STACK_BYTES;
  __asm__ volatile("mov sp, %0\nblx %1" ::"r"(stack), "r"(function) : "memory");
  __builtin_unreachable();
}

// The non-secure side has no HardFault of its own, so it sees only the faults that it enables. One whose
// handler may not be Manx's stays as it is.
void enable_handled_faults() {
  const auto* vectors = reinterpret_cast<void (*const volatile*)()>(system_control().vtor);
  for (uint32_t number = 4; number <= 7; ++number) {
    if (vectors[number] == manx_fault_entry || vectors[number] == vectors[3])
      system_control().shcsr = system_control().shcsr | 1U << (12 + number);
  }
}

}  // namespace

void manx_arch_start() {
  if (is_armv8 && has_fault_status) enable_handled_faults();
  if (has_fault_status) system_control().ccr = system_control().ccr | 0x10;  // DIV_0_TRP
  uintptr_t stack = 0;
  __asm__ volatile("mrs %0, msp" : "=r"(stack));
  manx_arch_fault_stack = stack & ~uintptr_t{7};
  if (on_process_stack()) {
    __asm__ volatile("mov %0, sp" : "=r"(manx_task_stack));
    manx_core_serve();
  }
  enter(manx_core_serve);
}

bool manx_arch_is_foreign() {
  uint32_t exception = 0;
  __asm__ volatile("mrs %0, ipsr" : "=r"(exception));
  return exception != 0;
}

void manx_arch_unwind() {
  if (!on_process_stack()) enter(manx_core_unwound);
}

uintptr_t* manx_arch_spare_word() {
  return manx_task_stack != 0 ? reinterpret_cast<uintptr_t*>(manx_arch_fault_stack - MANX_FREE_STACK_BYTES)
                              : nullptr;
}

// A buffered write may raise its BusFault late. Every message starts here, so the barrier brings that fault
// ahead of the end of its test or statement, and ahead of the mask, which would hold it back.
uintptr_t manx_arch_lock() {
  if (has_fault_status) synchronise();
  uintptr_t earlier = 0;
  __asm__ volatile("mrs %0, primask\ncpsid i" : "=r"(earlier)::"memory");
  take_held_bus_fault(earlier);
  return earlier;
}

void manx_arch_unlock(uintptr_t earlier) { __asm__ volatile("msr primask, %0" ::"r"(earlier) : "memory"); }

void manx_serve_interrupt(int number) {
  // NVIC's ICPR. Reading gives the pending bits, and writing clears them.
  auto& pending = reinterpret_cast<volatile uint32_t*>(0xe000e280)[number / 32];
  const uint32_t bit = 1U << (number % 32);
  const uintptr_t earlier = manx_arch_lock();
  if ((pending & bit) != 0) {
    pending = bit;
    reinterpret_cast<void (*const volatile*)()>(system_control().vtor)[16 + number]();
  }
  manx_arch_unlock(earlier);
}

void manx_arch_restart() {
  system_control().aircr = 0x05fa0004;  // SYSRESETREQ
  for (;;) __asm__ volatile("dsb");
}

void manx_reset() { manx_arch_restart(); }
