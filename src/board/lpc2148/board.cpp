// board.cpp: clock, reset and UART0 of the LPC2148, an ARM7TDMI, run straight from a 12 MHz crystal.
#include <manx/arch.h>
#include <manx/port.h>

#include "../common/arm7_vectors.hpp"
#include "../common/start.hpp"

namespace {

constexpr uintptr_t memory_map = 0xe01fc040;
constexpr uintptr_t bus_divider = 0xe01fc100;
constexpr uintptr_t pin_functions = 0xe002c000;

constexpr uintptr_t watchdog = 0xe0000000;
enum : uintptr_t { watchdog_mode = watchdog, watchdog_count = watchdog + 4, watchdog_feed = watchdog + 8 };

constexpr uintptr_t uart = 0xe000c000;
enum : uintptr_t {
  data = uart,
  divisor_low = uart,
  divisor_high = uart + 0x04,
  fifo_control = uart + 0x08,
  line_control = uart + 0x0c,
  line_status = uart + 0x14,
  fraction = uart + 0x28,
};

}  // namespace

void manx_board_init() {
  device_register(memory_map) = 1;   // the vectors are those in flash, also after a debugger's reset
  device_register(bus_divider) = 1;  // peripherals get the whole 12 MHz
}

// Only the watchdog can reset the whole chip. An interrupt between its two feeds would void them.
void manx_reset() {
  manx_arch_lock();
  device_register(watchdog_count) = 0xff;
  device_register(watchdog_mode) = 3;
  device_register(watchdog_feed) = 0xaa;
  device_register(watchdog_feed) = 0x55;
  for (;;) __asm__ volatile("");
}

ManxTicks manx_board_ticks() { return {manx_cycles(), 12'000'000}; }

void manx_uart_open() {
  device_register(pin_functions) = (device_register(pin_functions) & ~0xfU) | 5;  // P0.0 and P0.1
  device_register(line_control) = 0x83;  // 8N1, and the divisor is open
  // 12 MHz / 16 / 4 / (1 + 5/8) is 115385 baud.
  device_register(divisor_low) = 4;
  device_register(divisor_high) = 0;
  device_register(fraction) = 8 << 4 | 5;
  device_register(line_control) = 0x03;
  device_register(fifo_control) = 7;
}

bool manx_uart_try_write(uint8_t byte) {
  if ((device_register(line_status) & 0x20) == 0) return false;
  device_register(data) = byte;
  return true;
}

bool manx_uart_try_read(uint8_t* byte) {
  if ((device_register(line_status) & 1) == 0) return false;
  *byte = static_cast<uint8_t>(device_register(data));
  return true;
}
