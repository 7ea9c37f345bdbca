// faults.hpp: where a fault is reported from.
//
// A trap does not switch stacks, and the stack in use may be the very thing that broke. So the report runs
// where the stack stood when manx_main began, and manx_arch_start leaves that much unused. mscratch would
// keep the place more safely than RAM does, but it belongs to the firmware.
#pragma once
#include <stdint.h>

extern "C" {

// `seal` is the complement of `top`, which RAM that is fresh or overwritten is not.
extern struct ManxFaultStack {
  uintptr_t top;
  uintptr_t seal;
} manx_arch_fault_stack;

// As manx_fault_entry. That one stays in an image only if the firmware leads to it, which the runner checks.
void manx_arch_trap();

// Of the shipped boards' linker script.
extern __attribute__((weak)) uint8_t manx_stack_bottom[], manx_stack_top[];
}

#if defined(__OPTIMIZE__)
#define MANX_FAULT_STACK_BYTES 512
#else
#define MANX_FAULT_STACK_BYTES 768
#endif
