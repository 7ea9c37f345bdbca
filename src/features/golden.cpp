// golden.cpp: sends a block for the runner to compare with a file.
#include <manx/detail/figures.h>

#include "../core/state.hpp"

MANX_NOTHROW bool manx_golden(const char* name, const volatile void* data, size_t size) {
  const auto* next = const_cast<const uint8_t*>(static_cast<const volatile uint8_t*>(data));
  const uintptr_t begun = manx_begin();
  // No test would be there for the runner to fail.
  if (manx::core::state.phase < manx::core::Phase::running)
    return manx_failed(__builtin_return_address(0), MANX_IS_GOLDEN, begun);
  manx_send_string(MANX_KIND_STRING, name);
  manx_send_value(MANX_KIND_UNSIGNED, &size, sizeof size);
  // The runner refuses these two by their size alone.
  if (next == nullptr || size > MANX_WIRE_GOLDEN_BYTES) size = 0;
  for (size_t count = 0; size != 0; next += count, size -= count) {
    count = size < 32768 ? size : 32768;
    manx_send_value(MANX_KIND_BYTES, next, count);
  }
  return manx_noted(__builtin_return_address(0), MANX_IS_GOLDEN, begun);
}
