// armv8m_guards.hpp: the guards of the boards with an ARMv8-M core. One file of a board includes this.
#pragma once
#include "../../arch/cortex_m/guards.hpp"
#include "../common/start.hpp"

// Here code lives in RAM, and most addresses have memory or a mirror of it. So the MPU allows only what the
// linker script names, and the devices.
void manx_install_guards() {  // NOLINT(misc-definitions-in-headers)
  using namespace manx::arch;
  use_unguarded_vectors();
  enable_faults();
  limit_stack();
  Regions regions;
  regions.add(address_of(&manx_vectors), address_of(manx_flash_end), Memory::code);
  regions.add(address_of(manx_stack_bottom), address_of(manx_heap_end), Memory::data);
  regions.add(0x40000000, 0x60000000, Memory::device);
  system_control().mpu_control = mpu_on;
  synchronise();
}
