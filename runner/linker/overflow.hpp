// overflow.hpp: reads from a linker's errors by how much an image misses its chip.
#pragma once
#include <string>

#include "system/helper_program.hpp"

namespace manx::linking {

// "FLASH is 1234 bytes too small", for each region. Empty unless the link failed for that.
std::string describe_overflow(const CapturedRun& link);

}  // namespace manx::linking
