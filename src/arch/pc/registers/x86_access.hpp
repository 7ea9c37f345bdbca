// x86_access.hpp: how an x86-64 instruction uses its operand in memory.
//
// It knows the instructions that compilers choose for a volatile integer or float, and not what they compute:
// the processor itself runs a copy whose operand lies elsewhere.
#pragma once
#include <stddef.h>
#include <stdint.h>

namespace manx::arch {

struct X86Access {
  uint8_t bytes = 0;  // of the operand; 0 for an instruction that is not known
  bool reads = false;
  bool writes = false;
  uint8_t length = 0;
  uint8_t copy_length = 0;
};

constexpr size_t max_copy_bytes = 23;

// Writes to `copy` the instruction at `code`, with `operand` in the place of its own. That lies near `copy`.
X86Access redirect_access(const uint8_t* code, uint8_t* copy, const void* operand);

}  // namespace manx::arch
