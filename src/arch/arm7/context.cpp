// context.cpp: whose stack this is, and how to leave it, on ARM7.
#include <manx/arch.h>
#include <manx/detail/records.h>
#include <manx/port.h>

#include "modes.hpp"

__asm__(MANX_RECORD(MANX_RECORD_PROCESSOR, "0", "0", "arm7", MANX_NO_TEXT, MANX_NO_TEXT));

using namespace manx::arch;

namespace {

uintptr_t stack_mark;
uint32_t test_mode;

MANX_ARM_CODE uint32_t status() {
  uint32_t cpsr = 0;
  __asm__ volatile("mrs %0, cpsr" : "=r"(cpsr));
  return cpsr;
}

[[noreturn]] MANX_ARM_CODE void enter(uintptr_t stack, uintptr_t function) {
  __asm__ volatile("mov sp, %0\nbx %1" ::"r"(stack), "r"(function) : "memory");
  __builtin_unreachable();
}

}  // namespace

// Faults are reported on the stack of Undefined mode. That is a register, so no stray write moves it.
MANX_ARM_CODE void manx_arch_start() {
  uintptr_t stack = 0;
  uint32_t cpsr = 0;
  __asm__ volatile("mov %0, sp\nmrs %1, cpsr\nmsr cpsr_c, #0xdb\nmov sp, %0\nmsr cpsr_c, %1"
                   : "=&l"(stack), "=&l"(cpsr));
  test_mode = cpsr & mode_bits;
  stack_mark = (stack - MANX_FAULT_STACK_BYTES) & ~uintptr_t{7};
  enter(stack_mark, reinterpret_cast<uintptr_t>(manx_core_serve));
}

bool manx_arch_is_foreign() { return (status() & mode_bits) != test_mode; }

// The tasks of an RTOS all run in one mode, and nothing here can tell their stacks apart. Only a board
// that knows the bounds of its main stack can prove that this is it.
extern "C" __attribute__((weak)) const uint8_t manx_stack_bottom[];

void manx_arch_unwind() {
  const auto stack = reinterpret_cast<uintptr_t>(__builtin_frame_address(0));
  const auto bottom = reinterpret_cast<uintptr_t>(manx_stack_bottom);
  if (bottom != 0 && bottom <= stack && stack <= stack_mark)
    enter(stack_mark, reinterpret_cast<uintptr_t>(manx_core_unwound));
}

MANX_ARM_CODE uintptr_t manx_arch_lock() {
  uint32_t earlier = 0;
  __asm__ volatile("mrs %0, cpsr" : "=r"(earlier));
  __asm__ volatile("msr cpsr_c, %0" ::"r"(earlier | interrupts_masked) : "memory");
  return earlier;
}

MANX_ARM_CODE void manx_arch_unlock(uintptr_t earlier) {
  __asm__ volatile("msr cpsr_c, %0" ::"r"(earlier) : "memory");
}

// The core has no reset of its own. A board that has one replaces this jump to the reset vector.
__attribute__((weak)) MANX_ARM_CODE void manx_reset() {
  __asm__ volatile("msr cpsr_c, #0xd3\nmov pc, #0");
  __builtin_unreachable();
}

void manx_arch_restart() { manx_reset(); }
