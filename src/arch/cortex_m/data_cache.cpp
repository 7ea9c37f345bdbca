// data_cache.cpp: a probe may see RAM and not the data cache of a Cortex-M7, M55 or M85.
#include <manx/arch.h>

#include "registers.hpp"

using namespace manx::arch;

namespace {

// Without privilege, an access to the cache's registers is a fault.
bool has_privilege() {
  uint32_t control = 0;
  __asm__ volatile("mrs %0, control" : "=r"(control));
  return (control & 1) == 0 || manx_arch_is_foreign();
}

}  // namespace

void manx_arch_sync_memory(const volatile void* first, size_t size) {
  constexpr uint32_t data_cache_on = 1U << 16;
  constexpr uintptr_t line_bytes = 32;
  __asm__ volatile("dsb" ::: "memory");
  if (!has_fault_status || !has_privilege() || (system_control().ccr & data_cache_on) == 0) return;
  const auto start = reinterpret_cast<uintptr_t>(first);
  for (uintptr_t line = start & ~(line_bytes - 1); line < start + size; line += line_bytes)
    *reinterpret_cast<volatile uint32_t*>(0xe000ef70) = line;  // DCCIMVAC: clean and invalidate
  synchronise();
}
