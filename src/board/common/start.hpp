// start.hpp: the steps from reset to main, which the shipped boards share.
#pragma once
#include <stdint.h>

extern "C" {

// Each board defines this. It runs before RAM is set up.
void manx_board_init();

// With MANX_GUARDS this follows, and makes a null access and a stack overflow fault. The processor has one
// for any memory map, which a board may replace.
void manx_install_guards();

// A counter that wraps at 32 bits. The first call may start it.
struct ManxTicks {
  uint32_t count;
  uint32_t per_second;
};

// A board may define this, for time() and clock().
ManxTicks manx_board_ticks();

// Sets up RAM, runs the static constructors, and calls main.
[[noreturn]] void manx_board_start();
}

inline volatile uint32_t& device_register(uintptr_t address) { return *reinterpret_cast<uint32_t*>(address); }
