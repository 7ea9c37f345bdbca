// cortex_m4.hpp: the set-up of a Cortex-M4F chip that has no bus for external memory.
#pragma once
#include "../../arch/cortex_m/guards.hpp"

// Nothing lies from 0x60000000 to 0xdfffffff. The bus would report a write there some instructions late, and
// without its address, so the MPU forbids it. The usual guards leave the last region free.
inline void set_up_cortex_m4() {
  using namespace manx::arch;
  system_control().cpacr = 0xfU << 20;
  set_region(7, 0, 32, no_access | never_execute | without(0x87));
  synchronise();
}
