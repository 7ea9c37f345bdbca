// generation.hpp: --generate. It puts a search for a failing case behind each TEST_WITH of a plan.
#pragma once
#include <cstdint>

#include "image/image.hpp"
#include "plan/plan.hpp"

namespace manx {

// The search for a test follows its last row, or takes the place of the skip that it would get. One with a
// parameter that the host cannot make is left as it is. Throws InputError.
void add_generated_cases(Plan& plan, const Image& image, unsigned count, uint64_t seed);

}  // namespace manx
