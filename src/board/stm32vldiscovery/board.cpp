// board.cpp: USART1 of the STM32F100RB, on PA9 and PA10, with the 8 MHz clock that the chip starts on.
#include <manx/port.h>

#include "../../arch/cortex_m/guards.hpp"
#include "../common/start.hpp"

namespace {

constexpr uintptr_t clocks_of_apb2 = 0x40021018;
constexpr uintptr_t modes_of_pa8_to_pa15 = 0x40010804;

constexpr uintptr_t usart = 0x40013800;
enum : uintptr_t { status = usart, data = usart + 4, baud_divider = usart + 8, control = usart + 12 };

void change(uintptr_t address, uint32_t mask, uint32_t bits) {
  device_register(address) = (device_register(address) & ~mask) | bits;
}

}  // namespace

// The chip has no MPU.
void manx_board_init() { manx::arch::enable_faults(); }

ManxTicks manx_board_ticks() { return {manx_cycles(), 8'000'000}; }

void manx_uart_open() {
  change(clocks_of_apb2, 0, 1U << 14 | 1U << 2);  // USART1, port A
  change(modes_of_pa8_to_pa15, 0xff0, 0x4a0);     // PA10 is an input, and the USART drives PA9
  device_register(baud_divider) = 8'000'000 / 115'200;
  device_register(control) = 0x200c;  // on, sending and receiving
}

bool manx_uart_try_write(uint8_t byte) {
  if ((device_register(status) & 0x80) == 0) return false;
  device_register(data) = byte;
  return true;
}

bool manx_uart_try_read(uint8_t* byte) {
  // After an overrun too, since reading the data is what clears one.
  if ((device_register(status) & 0x28) == 0) return false;
  *byte = static_cast<uint8_t>(device_register(data));
  return true;
}
