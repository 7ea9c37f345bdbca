// overflow.hpp: reads from a linker's errors by how much an image misses its chip.
#pragma once
#include <string>

#include "linker/link_line.hpp"

namespace manx::linking {

// "FLASH is 1234 bytes too small", for each region. Empty unless the link failed for that. It may link
// `line` again.
std::string describe_overflow(LinkLine& line, const CapturedRun& link);

}  // namespace manx::linking
