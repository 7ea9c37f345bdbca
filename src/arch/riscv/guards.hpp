// guards.hpp: the pieces that a board's guards are made of, for a core with physical memory protection.
//
// Of the entries that hold an address, the lowest number wins. Machine mode obeys only an entry that is
// locked, and that one then stays until the core is reset.
#pragma once
#include <stdint.h>

#include "registers.hpp"

namespace manx::arch {

// An entry's byte of pmpcfg is its shape and what it allows.
constexpr uint32_t locked_range = 0x88;  // from the address of the entry before it, up to its own
constexpr uint32_t locked_block = 0x98;
constexpr uint32_t readable = 1;
constexpr uint32_t executable = 4;

template <int entry>
inline void set_bound(uintptr_t address) {
  write_csr<pmpaddr0 + entry>(address >> 2);
}

// `bytes` is a power of two, and `first` a multiple of it.
template <int entry>
inline void set_block(uintptr_t first, uintptr_t bytes) {
  set_bound<entry>(first + bytes / 2 - 1);
}

// Turns on four entries, whose addresses have been set. An entry that is only a bound gets 0.
template <int first_entry>
inline void enable_entries(uint32_t first, uint32_t second, uint32_t third, uint32_t fourth) {
  static_assert(first_entry % 4 == 0);
  write_csr<pmpcfg0 + first_entry / 4>(first | second << 8 | third << 16 | fourth << 24);
}

}  // namespace manx::arch
