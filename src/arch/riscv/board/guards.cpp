// guards.cpp: makes a null access, a write to the image and a stack overflow fault, with PMP entries 0 to 3.
#ifdef MANX_GUARDS
#include "../guards.hpp"

#include "../../../board/common/start.hpp"

// From guards.ld. Each is a number.
extern "C" const uint8_t manx_flash_start[], manx_guarded_flash_end[], manx_stack_guard_entry[];

__attribute__((weak)) void manx_install_guards() {
  using namespace manx::arch;
  set_block<0>(0, 1024);
  set_bound<1>(address_of(manx_flash_start));
  set_bound<2>(address_of(manx_guarded_flash_end));
  write_csr<pmpaddr0 + 3>(address_of(manx_stack_guard_entry));
  enable_entries<0>(locked_block, 0, locked_range | readable | executable, locked_block | readable);
}
#endif
