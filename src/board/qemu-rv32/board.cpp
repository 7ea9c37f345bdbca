// board.cpp: QEMU's machine "virt", with an RV32 core.
#include <manx/port.h>

#include "../../arch/riscv/guards.hpp"
#include "../common/start.hpp"

extern "C" const uint8_t manx_heap_end[];

namespace {

// A 16550.
enum UartRegister { uart_data = 0, uart_line_status = 5 };
volatile uint8_t& uart(UartRegister place) { return *reinterpret_cast<uint8_t*>(0x10000000 + place); }

}  // namespace

// The machine's empty flash and PCI windows take any access, so these entries forbid them. The RAM past the
// heap and below the stack goes the same way, and so does the boot ROM, which a null pointer's offset can
// reach.
void manx_board_init() {
  using namespace manx::arch;
  set_bound<4>(0x20000000);
  set_bound<5>(0x80000000);
  set_bound<6>(address_of(manx_heap_end));
  set_bound<7>(0x88000000);
  enable_entries<4>(0, locked_range, 0, locked_range);
  set_block<8>(0x1000, 64);  // the reset code, since QEMU 7 keeps the entries over a reset
  set_block<9>(0, 1 << 20);
  set_bound<10>(0x80400000);
  set_bound<11>(0x81000000);
  enable_entries<8>(locked_block | readable | executable, locked_block, 0, locked_range | readable);
}

// The CLINT's mtime counts at 10 MHz.
ManxTicks manx_board_ticks() {
  constexpr uintptr_t mtime = 0x0200bff8;
  for (;;) {
    const uint32_t high = device_register(mtime + 4);
    const uint32_t low = device_register(mtime);
    if (device_register(mtime + 4) == high) return {high << 25 | low >> 7, 10'000'000 >> 7};
  }
}

void manx_reset() {
  for (;;) device_register(0x100000) = 0x7777;  // the test device
}

// The FIFO stays off. To turn it on drops a byte that has already come, and QEMU then delivers no more.
void manx_uart_open() {}

bool manx_uart_try_write(uint8_t byte) {
  if ((uart(uart_line_status) & 0x20) == 0) return false;
  uart(uart_data) = byte;
  return true;
}

bool manx_uart_try_read(uint8_t* byte) {
  if ((uart(uart_line_status) & 1) == 0) return false;
  *byte = uart(uart_data);
  return true;
}
