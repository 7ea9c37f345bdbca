// hooks.hpp: what a feature's hook can learn about the running test.
#pragma once
#include <stdint.h>

namespace manx::features {

// The stack above this is Manx's own.
const uint8_t* test_stack_base();

// A hook may set this. It is called after the last of them.
inline void (*after_hooks)();

}  // namespace manx::features
