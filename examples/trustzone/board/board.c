// board.c: the first UART of the MPS2 AN505, which secure_boot.c has opened to the non-secure side.
#include <manx/port.h>

#define UART ((volatile uint32_t*)0x40200000)
enum { data, state, control, baud_divider = 4 };

void manx_board_init(void) {}

void manx_uart_open(void) {
  UART[baud_divider] = 16;
  UART[control] = 3;
  (void)UART[data];  // QEMU delivers no input until this has been read once
}

bool manx_uart_try_write(uint8_t byte) {
  if ((UART[state] & 1) != 0) return false;
  UART[data] = byte;
  return true;
}

bool manx_uart_try_read(uint8_t* byte) {
  if ((UART[state] & 2) == 0) return false;
  *byte = (uint8_t)UART[data];
  return true;
}
