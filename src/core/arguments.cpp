// arguments.cpp: hands a test its arguments, one slot at a time. The runner has checked and laid them out.
#include <manx/detail/table.h>

#include "state.hpp"

MANX_NOTHROW void* manx_next_argument(int kind) {
  using manx::core::state;
  auto* slot = static_cast<manx_bytes*>(static_cast<void*>(state.arguments));
  state.arguments += sizeof *slot;
  if (kind == MANX_KIND_STRING || kind == MANX_KIND_BYTES) {
    slot->data = state.arguments;
    state.arguments += (slot->size / sizeof *slot + 1) * sizeof *slot;
  }
  // The caller reads the slot as another type, even under link-time optimisation.
  __asm__ volatile("" ::: "memory");
  return slot;
}
