// board.cpp: USART2 of the STM32F401RE, on PA2 and PA3, with the 16 MHz clock that the chip starts on.
#include <manx/port.h>

#include "../common/cortex_m4.hpp"
#include "../common/start.hpp"

namespace {

constexpr uint32_t clock_hertz = 16'000'000;
constexpr uint32_t baud = 115'200;

enum : uintptr_t { clocks_of_ahb1 = 0x40023830, clocks_of_apb1 = 0x40023840 };

constexpr uintptr_t port_a = 0x40020000;
enum : uintptr_t { pin_modes = port_a, pin_pulls = port_a + 0x0c, pin_functions = port_a + 0x20 };

constexpr uintptr_t usart = 0x40004400;
enum : uintptr_t { status = usart, data = usart + 4, baud_divider = usart + 8, control = usart + 12 };
enum : uint32_t { overrun = 0x08, received = 0x20, all_sent = 0x40, has_room = 0x80 };

// Reading it back gives a clock that was just turned on the time to reach its device.
void change(uintptr_t address, uint32_t mask, uint32_t bits) {
  device_register(address) = (device_register(address) & ~mask) | bits;
  [[maybe_unused]] const uint32_t written = device_register(address);
}

}  // namespace

void manx_board_init() { set_up_cortex_m4(); }

ManxTicks manx_board_ticks() { return {manx_cycles(), clock_hertz}; }

void manx_uart_open() {
  change(clocks_of_ahb1, 0, 1U << 0);     // port A
  change(clocks_of_apb1, 0, 1U << 17);    // USART2
  change(pin_functions, 0xff00, 0x7700);  // alternate function 7
  change(pin_pulls, 0xc0, 0x40);          // PA3 is pulled up
  change(pin_modes, 0xf0, 0xa0);
  device_register(baud_divider) = (clock_hertz + baud / 2) / baud;
  device_register(control) = 0x200c;  // on, sending and receiving
}

bool manx_uart_try_write(uint8_t byte) {
  if ((device_register(status) & has_room) == 0) return false;
  device_register(data) = byte;
  // A reset may come at any moment, and would cut the byte off. This takes 87 us.
  while ((device_register(status) & all_sent) == 0) {
  }
  return true;
}

bool manx_uart_try_read(uint8_t* byte) {
  // Reading the data is also what clears an overrun.
  if ((device_register(status) & (received | overrun)) == 0) return false;
  *byte = static_cast<uint8_t>(device_register(data));
  return true;
}
