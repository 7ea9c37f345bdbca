// faults.hpp: where a fault is reported from.
//
// The stack in use may be the very thing that broke, and RAM may hold anything. So the report runs at
// the top of the main stack, which the vector table gives. manx_arch_start leaves that much unused.
#pragma once

#if defined(__OPTIMIZE__)
#define MANX_FAULT_STACK_BYTES 512
#else
#define MANX_FAULT_STACK_BYTES 768
#endif
