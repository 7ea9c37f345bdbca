// board.cpp: the UART of the nRF51, wired as on the micro:bit.
#include <manx/port.h>

#include "../../arch/cortex_m/guards.hpp"
#include "../common/start.hpp"

namespace {

constexpr uintptr_t uart = 0x40002000;
enum : uintptr_t {
  start_receiving = uart + 0x000,
  start_sending = uart + 0x008,
  received = uart + 0x108,
  sent = uart + 0x11c,
  enable = uart + 0x500,
  send_pin = uart + 0x50c,
  receive_pin = uart + 0x514,
  receive_data = uart + 0x518,
  send_data = uart + 0x51c,
  baud_rate = uart + 0x524,
};

constexpr uintptr_t start_crystal = 0x40000000;
constexpr uintptr_t gpio_configure_25 = 0x50000700 + 4 * 25;
constexpr uintptr_t timer_2 = 0x4000a000;

}  // namespace

void manx_board_init() {}

// There is no MPU, and the runner watches null instead. QEMU's core has VTOR, though the chip's does not.
void manx_install_guards() { manx::arch::use_unguarded_vectors(); }

ManxTicks manx_board_ticks() { return {manx_cycles(), 16'000'000}; }

void manx_uart_open() {
  // The internal oscillator may be 5% out, which is too much for a UART. The switch needs no waiting for.
  device_register(start_crystal) = 1;
  device_register(gpio_configure_25) = 0;  // connects the pin's input buffer
  device_register(enable) = 4;
  device_register(send_pin) = 24;
  device_register(receive_pin) = 25;
  device_register(baud_rate) = 0x01d7e000;  // 115200
  device_register(start_sending) = 1;
  device_register(start_receiving) = 1;
  // QEMU looks for input only after something else wakes it, as starting a timer does.
  device_register(timer_2) = 1;
  device_register(timer_2 + 4) = 1;
}

bool manx_uart_try_write(uint8_t byte) {
  device_register(send_data) = byte;
  // No flag says "ready" before the first byte, so each one is waited out: 87 us at most.
  while (device_register(sent) == 0) {
  }
  device_register(sent) = 0;
  return true;
}

bool manx_uart_try_read(uint8_t* byte) {
  if (device_register(received) == 0) return false;
  device_register(received) = 0;
  *byte = static_cast<uint8_t>(device_register(receive_data));
  return true;
}
