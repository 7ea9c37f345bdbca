// board.cpp: UARTE0 of the nRF52840, on P0.06 and P0.08 as on the DK. The core always runs at 64 MHz.
#include <manx/arch.h>
#include <manx/port.h>

#include "../common/cortex_m4.hpp"
#include "../common/start.hpp"

namespace {

constexpr uintptr_t uart = 0x40002000;
enum : uintptr_t {
  start_receiving = uart + 0x000,
  start_sending = uart + 0x008,
  stop_sending = uart + 0x00c,
  receiving_ended = uart + 0x110,
  sending_ended = uart + 0x120,
  sending_stopped = uart + 0x158,
  enable = uart + 0x500,
  send_pin = uart + 0x50c,
  receive_pin = uart + 0x514,
  baud_rate = uart + 0x524,
  receive_address = uart + 0x534,
  receive_count = uart + 0x538,
  send_address = uart + 0x544,
  send_count = uart + 0x548,
};

enum : uintptr_t { start_crystal = 0x40000000, set_pins = 0x50000508, pin_settings = 0x50000700 };
enum : uintptr_t { stored_protection = 0x10001208, lift_protection = 0x40000558 };
enum : uint32_t { tx = 6, rx = 8 };

// The UART reads and writes these by DMA.
volatile uint8_t outgoing;
volatile uint8_t incoming;

void await(uintptr_t event) {
  while (device_register(event) == 0) {
  }
}

}  // namespace

void manx_board_init() {
  set_up_cortex_m4();
  // Newer chips shut the probe out after a power cycle, unless the firmware repeats the UICR's consent.
  constexpr uint32_t consent = 0x5a;
  if ((device_register(stored_protection) & 0xff) == consent) device_register(lift_protection) = consent;
}

ManxTicks manx_board_ticks() { return {manx_cycles(), 64'000'000}; }

void manx_uart_open() {
  // The internal oscillator is too far out for a UART. The switch needs no waiting for.
  device_register(start_crystal) = 1;
  device_register(set_pins) = 1U << tx;
  device_register(pin_settings + 4 * tx) = 3;    // an output
  device_register(pin_settings + 4 * rx) = 0xc;  // an input, pulled up
  device_register(send_pin) = tx;
  device_register(receive_pin) = rx;
  device_register(baud_rate) = 0x01d60000;  // 115200
  device_register(enable) = 8;
  device_register(send_address) = reinterpret_cast<uintptr_t>(&outgoing);
  device_register(send_count) = 1;
  device_register(receive_address) = reinterpret_cast<uintptr_t>(&incoming);
  device_register(receive_count) = 1;
  device_register(start_receiving) = 1;
}

// A reset may come at any moment, so this waits until the byte has left the pin: about 90 us.
bool manx_uart_try_write(uint8_t byte) {
  // A handler that printed meanwhile would take the events, and this would wait for ever.
  const uintptr_t earlier = manx_arch_lock();
  outgoing = byte;
  device_register(sending_ended) = 0;
  device_register(sending_stopped) = 0;
  device_register(start_sending) = 1;
  await(sending_ended);
  device_register(stop_sending) = 1;
  await(sending_stopped);
  manx_arch_unlock(earlier);
  return true;
}

// Four more bytes wait in the UART's FIFO until it is started again.
bool manx_uart_try_read(uint8_t* byte) {
  if (device_register(receiving_ended) == 0) return false;
  *byte = incoming;
  device_register(receiving_ended) = 0;
  device_register(start_receiving) = 1;
  return true;
}
