#include "start.hpp"

#include <manx/arch.h>

using Constructor = void (*)();

extern "C" {
// From code.ld and data.ld.
extern volatile uint32_t manx_data_start[], manx_data_end[], manx_bss_end[];
extern const uint32_t manx_data_load[];
extern const Constructor manx_constructors_start[], manx_constructors_end[];

// C++ forbids a call to main by that name.
int firmware_main() __asm__("main");
}

MANX_KEEP void manx_board_start() {
  manx_board_init();
#ifdef MANX_GUARDS
  manx_install_guards();
#endif
  const uint32_t* from = manx_data_load;
  for (volatile uint32_t* to = manx_data_start; to != manx_bss_end; ++to)
    *to = to < manx_data_end ? *from++ : 0;
  for (const Constructor* next = manx_constructors_start; next != manx_constructors_end; ++next) (*next)();
  manx_arch_halt(MANX_CAUSE_EXIT, static_cast<uintptr_t>(firmware_main()));
}
