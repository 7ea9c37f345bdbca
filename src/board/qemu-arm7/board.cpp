// board.cpp: guards, reset and the UART of QEMU's Versatile board.
#include <manx/port.h>

#include "../common/start.hpp"

namespace {

constexpr uintptr_t uart_data = 0x101f1000;
constexpr uintptr_t uart_flags = uart_data + 0x18;

// Not mapped itself, so no test can spoil it.
constexpr uintptr_t page_table = 0x04000000;
constexpr uint32_t read_only = 0x012;  // with the S bit set
constexpr uint32_t writable = 0xc12;

void map(uint32_t first_megabyte, uint32_t end_megabyte, uint32_t access) {
  for (uint32_t megabyte = first_megabyte; megabyte != end_megabyte; ++megabyte) {
    device_register(page_table + 4 * megabyte) = megabyte << 20 | access;
  }
}

}  // namespace

// This machine reads zero from anywhere. With the MMU on, a null access, a wild jump and a stack
// overflow all abort.
__attribute__((target("arm"), noinline)) void manx_board_init() {
  map(0x001, 0x010, read_only);
  map(0x020, 0x030, writable);
  map(0x100, 0x102, writable);
  device_register(page_table + 4 * 0xfff) = 1U << 20 | read_only;
  __asm__ volatile(
      "mcr p15, 0, %0, c2, c0, 0\n"  // the table
      "mcr p15, 0, %1, c3, c0, 0\n"  // domain 0 obeys it
      "mcr p15, 0, %2, c1, c0, 0"    // high vectors, S, MMU on
      ::"r"(page_table),
      "r"(1), "r"(0x2171)
      : "memory");
}

void manx_reset() {
  device_register(0x10000020) = 0xa05f;  // SYS_LOCK
  device_register(0x10000040) = 0x105;   // SYS_RESETCTL
  for (;;) __asm__ volatile("");
}

ManxTicks manx_board_ticks() { return {device_register(0x1000005c), 24'000'000}; }  // SYS_24MHZ

void manx_uart_open() {}

bool manx_uart_try_write(uint8_t byte) {
  if ((device_register(uart_flags) & 0x20) != 0) return false;
  device_register(uart_data) = byte;
  return true;
}

bool manx_uart_try_read(uint8_t* byte) {
  if ((device_register(uart_flags) & 0x10) != 0) return false;
  *byte = static_cast<uint8_t>(device_register(uart_data));
  return true;
}
