// board.cpp: the MPS3 AN547, a Cortex-M55, in the secure state.
#include <stdint.h>

constexpr uintptr_t uart_address = 0x49303000;
constexpr uintptr_t fpga_address = 0x49302000;

#include "../mps2/armv8m_guards.hpp"
#include "../mps2/devices.hpp"
