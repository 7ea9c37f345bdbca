// uart.cpp: hostops over the board's polled UART.
#include <manx/detail/records.h>
#include <manx/port.h>

__asm__(MANX_RECORD(MANX_RECORD_HOSTOPS, "0", "0", "uart", MANX_NO_TEXT, MANX_NO_TEXT));

#pragma weak manx_idle

namespace {

void idle() {
  if (manx_idle != nullptr) manx_idle();
}

}  // namespace

void manx_hostops_open() { manx_uart_open(); }

void manx_hostops_write(const uint8_t* bytes, size_t count) {
  for (; count != 0; --count, ++bytes) {
    // Also if there is no wait, since a run of short tests may outlast a watchdog.
    do {
      idle();
    } while (!manx_uart_try_write(*bytes));
  }
}

size_t manx_hostops_read(uint8_t* bytes, size_t /*capacity*/) {
  while (!manx_uart_try_read(bytes)) idle();
  return 1;
}
