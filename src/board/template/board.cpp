// board.cpp: a board to copy and change. As it stands it is QEMU's LM3S6965, whose UART needs no set-up.
#include <manx/port.h>

#define UART_DATA (*reinterpret_cast<volatile uint32_t*>(0x4000c000))
#define UART_FLAGS (*reinterpret_cast<volatile uint32_t*>(0x4000c018))

// Set up clocks and any floating-point unit here. Variables are not ready yet.
extern "C" void manx_board_init() {}

// Set up the UART's clock and pins, for 115200 baud and 8N1. With HOSTOPS semihosting, delete these three.
void manx_uart_open() {}

bool manx_uart_try_write(uint8_t byte) {
  if ((UART_FLAGS & 0x20) != 0) return false;  // no room
  UART_DATA = byte;
  return true;
}

// If an overrun stops the receiver, as on a newer STM32 until ORECF is written, clear it here.
bool manx_uart_try_read(uint8_t* byte) {
  if ((UART_FLAGS & 0x10) != 0) return false;  // nothing has come
  *byte = static_cast<uint8_t>(UART_DATA);
  return true;
}
