// loop_bound.hpp: how far a function's loops may count, as a wait does before it gives up.
#pragma once
#include <cstdint>

#include "tools/mutate/source/syntax.hpp"

namespace manx::mutate {

// The highest constant that a variable with a ++ or -- is compared with, or set to. 0 if there is none.
uint32_t highest_loop_bound(const Node& function);

}  // namespace manx::mutate
