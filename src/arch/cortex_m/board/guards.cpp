// guards.cpp: makes a null access, a write to the image and a stack overflow fault, whatever the memory map.
//
// All else stays as the architecture's default map has it, for unprivileged code too.
#ifdef MANX_GUARDS
#include "../guards.hpp"

#include "../../../board/common/start.hpp"

// It follows the code and the constants.
extern "C" const uint32_t manx_data_load[];

namespace manx::arch {
namespace {

constexpr uintptr_t small_stack_guard_bytes = 256;

#if __ARM_ARCH >= 8

void set_regions() {
  const auto lower = [](uintptr_t a, uintptr_t b) { return a < b ? a : b; };
  const auto higher = [](uintptr_t a, uintptr_t b) { return a < b ? b : a; };
  const uintptr_t code_first = higher(address_of(manx_flash_start) & ~31U, null_guard_bytes);
  const uintptr_t code_end = (address_of(manx_data_load) + 31) & ~31U;
  const uintptr_t stack_bottom = address_of(manx_stack_bottom);

  // A guard forbids by overlapping a range of the default map. ARMv8-M Baseline may have no MSPLIM.
  Regions regions;
  regions.add(0, null_guard_bytes, Memory::data);
  if (!has_fault_status) regions.add(stack_bottom - small_stack_guard_bytes, stack_bottom, Memory::data);
  regions.add(code_first, code_end, Memory::code);
  static constexpr uintptr_t ends[] = {0x40000000, 0x60000000, 0xa0000000, 0xe0000000};
  uintptr_t first = 0;
  Memory kind = Memory::data;
  for (const uintptr_t end : ends) {
    regions.add(first, lower(end, code_first), kind);
    regions.add(higher(first, code_end), end, kind);
    first = end;
    kind = kind == Memory::data ? Memory::device : Memory::data;
  }
  regions.clear_the_rest();
}

#else

// It takes little more than the image, so that a test may program the rest of the flash.
void protect_image(uint32_t region) {
  const uintptr_t first = address_of(manx_flash_start);
  const uintptr_t bytes = address_of(manx_data_load) - first;
  uint32_t log2_bytes = 8;
  while (1U << log2_bytes < bytes && (first & 1U << log2_bytes) == 0) ++log2_bytes;
  const uint32_t log2_eighth = log2_bytes - 3;
  uint32_t eighths = ((bytes - 1) >> log2_eighth) + 1;
  if (first + (eighths << log2_eighth) > address_of(manx_flash_end)) --eighths;
  if (first % 256 == 0)
    set_region(region, first, log2_bytes,
               read_only | normal_memory | without(eighths < 8 ? 0xffU << eighths : 0));
}

void set_regions() {
  set_region(0, 0, 32, read_write | normal_memory);
  set_region(1, 0, 32, read_write | never_execute | device_memory | without(0x1b));
  protect_image(2);
  // Below a bank of RAM a chip may have its ROM and its serial number, so this guard lets reads through.
  const uintptr_t bottom = address_of(manx_stack_bottom);
  const uint32_t log2_guard = bottom % (16 << 20) == 0 ? 20 : __builtin_ctz(small_stack_guard_bytes);
  set_region(3, bottom - (1U << log2_guard), log2_guard, read_only | normal_memory);
  set_region(4, 0, __builtin_ctz(null_guard_bytes), no_access);
}

#endif

}  // namespace
}  // namespace manx::arch

__attribute__((weak)) void manx_install_guards() {
  using namespace manx::arch;
  use_unguarded_vectors();
  enable_faults();
#if __ARM_ARCH >= 8
  limit_stack();
#endif
  if (mpu_regions() != 0) {
    system_control().mpu_control = 0;
    set_regions();
    system_control().mpu_control = mpu_on | default_map;
  }
  synchronise();
}
#endif
