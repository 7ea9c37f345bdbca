// board.cpp: the MPS2 AN505, a Cortex-M33, in the secure state.
#include <stdint.h>

constexpr uintptr_t uart_address = 0x40200000;
constexpr uintptr_t fpga_address = 0x40302000;

#include "../mps2/armv8m_guards.hpp"
#include "../mps2/devices.hpp"
