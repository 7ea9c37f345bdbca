// board.cpp: the MPS2 AN385 (Cortex-M3), AN386 (Cortex-M4F) and AN500 (Cortex-M7).
#include <stdint.h>

constexpr uintptr_t uart_address = 0x40004000;
constexpr uintptr_t fpga_address = 0x40028000;

#include "../../arch/cortex_m/guards.hpp"
#include "devices.hpp"

// Here code lives in RAM, null is a real address, and a write below the stack is ignored. So the MPU
// forbids all below the stack, allows the code to be read, and forbids its first kilobyte again.
void manx_install_guards() {
  using namespace manx::arch;
  use_unguarded_vectors();
  enable_faults();
  set_region(0, 0, 29, no_access);
  set_region(1, 0, 22, read_only);
  set_region(2, 0, __builtin_ctz(null_guard_bytes), no_access);
  // An RTOS may run tests without privilege, and the default map is only for privileged code.
  set_region(3, 0x20000000, 29, read_write);
  set_region(4, 0x40000000, 29, read_write | never_execute);
  system_control().mpu_control = mpu_on | default_map;
  synchronise();
}
