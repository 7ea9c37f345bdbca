// board.cpp: guards and the UART of the MPS2 AN385 (Cortex-M3) and AN386 (Cortex-M4F).
#include <manx/port.h>

#include "../../arch/cortex_m/registers.hpp"
#include "../common/start.hpp"

namespace {

struct Uart {
  uint32_t data;
  uint32_t state;
  uint32_t control;
  uint32_t interrupts;
  uint32_t baud_divider;
};

volatile Uart& uart() { return *reinterpret_cast<Uart*>(0x40004000); }

constexpr uint32_t region_valid = 0x10;
constexpr uint32_t read_write = 3U << 24;
constexpr uint32_t read_only = 6U << 24;
constexpr uint32_t never_execute = 1U << 28;
constexpr uint32_t region_of(int log2_bytes) { return static_cast<uint32_t>(log2_bytes - 1) << 1 | 1; }

}  // namespace

// Here code lives in RAM, null is a real address, and a write below the stack is ignored. So the MPU
// forbids all below the stack, allows the code to be read, and forbids its first kilobyte again.
void manx_board_init() {
  volatile manx::arch::SystemControl& control = manx::arch::system_control();
  control.mpu_base = region_valid | 0;
  control.mpu_attributes = region_of(29);
  control.mpu_base = region_valid | 1;
  control.mpu_attributes = read_only | region_of(22);
  control.mpu_base = region_valid | 2;
  control.mpu_attributes = region_of(10);
  // An RTOS may run tests without privilege, and the default map is only for privileged code.
  control.mpu_base = 0x20000000 | region_valid | 3;
  control.mpu_attributes = read_write | region_of(29);
  control.mpu_base = 0x40000000 | region_valid | 4;
  control.mpu_attributes = never_execute | read_write | region_of(29);
  control.mpu_control = 5;
  // With these faults on, a stack overflow leaves HardFault free to report it, and is not a lockup.
  control.shcsr = 7U << 16;
  control.ccr = 0x210;  // STKALIGN, DIV_0_TRP
#ifdef __ARM_FP
  control.cpacr = 0xfU << 20;
#endif
  manx::arch::synchronise();
}

ManxTicks manx_board_ticks() { return {device_register(0x40028014), 100}; }  // the FPGA's CLK100HZ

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
