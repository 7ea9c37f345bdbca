// devices.hpp: the UART, clock and floating-point unit of Arm's MPS2 and MPS3 boards.
//
// One file of a board includes this, after it has defined uart_address and fpga_address.
#pragma once
#include <manx/port.h>

#include "../../arch/cortex_m/registers.hpp"
#include "../common/start.hpp"

// NOLINTBEGIN(misc-definitions-in-headers): a second inclusion is meant not to link.
namespace {

struct Uart {
  uint32_t data;
  uint32_t state;
  uint32_t control;
  uint32_t interrupts;
  uint32_t baud_divider;
};

volatile Uart& uart() { return *reinterpret_cast<Uart*>(uart_address); }

}  // namespace

void manx_board_init() {
  volatile manx::arch::SystemControl& control = manx::arch::system_control();
  control.ccr = 0x210;  // STKALIGN, DIV_0_TRP
#ifdef __ARM_FP
  control.cpacr = 0xfU << 20;
  manx::arch::synchronise();
#endif
}

ManxTicks manx_board_ticks() { return {device_register(fpga_address + 0x14), 100}; }  // the FPGA's CLK100HZ

void manx_uart_open() {
  uart().baud_divider = 16;
  uart().control = 3;
  // QEMU delivers no input until the data register has been read once.
  [[maybe_unused]] const uint32_t stale = uart().data;
}

bool manx_uart_try_write(uint8_t byte) {
  if ((uart().state & 1) != 0) return false;
  uart().data = byte;
  return true;
}

bool manx_uart_try_read(uint8_t* byte) {
  if ((uart().state & 2) == 0) return false;
  *byte = static_cast<uint8_t>(uart().data);
  return true;
}
// NOLINTEND(misc-definitions-in-headers)
