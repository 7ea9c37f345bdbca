/* uart.c: the first UART of the MPS2 board, which carries both the firmware's output and Manx's frames. */
#include <manx/port.h>

typedef struct {
  uint32_t data, state, control, interrupts, baud_divider;
} Uart;

#define UART ((volatile Uart*)0x40004000)

enum { SENDING = 1, RECEIVED = 2 };

void manx_hostops_open(void) {
  UART->baud_divider = 16;
  UART->control = 3;
  (void)UART->data; /* QEMU delivers no input before this */
}

void manx_hostops_write(const uint8_t* bytes, size_t count) {
  for (size_t index = 0; index < count; ++index) {
    while (UART->state & SENDING) {
    }
    UART->data = bytes[index];
  }
}

size_t manx_hostops_read(uint8_t* bytes, size_t capacity) {
  (void)capacity;
  while (!(UART->state & RECEIVED)) {
  }
  bytes[0] = (uint8_t)UART->data;
  return 1;
}

/* newlib's printf ends here, which link-time optimisation cannot see. */
__attribute__((used)) int _write(int file, const uint8_t* bytes, int count) {
  (void)file;
  manx_hostops_write(bytes, (size_t)count);
  return count;
}
