// faults.hpp: where a fault is reported from.
//
// The stack in use may be the very thing that broke. So the report runs where the main stack stood when
// manx_main began, which spares the variables of main, and manx_arch_start leaves that much unused. RAM may
// hold anything, so that place is believed only if it is near the top that the vector table gives.
#pragma once
#include <stdint.h>

extern "C" uintptr_t manx_arch_fault_stack;

// These cores have MSPLIM, and may have SecureFault.
#define MANX_ARMV8_MAINLINE (__ARM_ARCH >= 8 && __ARM_ARCH_ISA_THUMB == 2)

// What the firmware must leave of the main stack.
#define MANX_FREE_STACK_BYTES 768

#if defined(__OPTIMIZE__)
#define MANX_FAULT_STACK_BYTES 512
#else
#define MANX_FAULT_STACK_BYTES MANX_FREE_STACK_BYTES
#endif
