// overflow.hpp: reads from a linker's errors by how much an image misses its chip.
#pragma once
#include <cstdint>
#include <map>
#include <string>
#include <string_view>

#include "linker/link_line.hpp"

namespace manx::linking {

using ExcessBytes = std::map<std::string, uint64_t>;  // for each region

void read_overflow_errors(std::string_view output, ExcessBytes& regions);
void read_memory_usage(std::string_view output, ExcessBytes& regions);

// "FLASH is 1234 bytes too small", for each region. Empty unless the link failed for that. It may link
// `line` again.
std::string describe_overflow(LinkLine& line, const CapturedRun& link);

}  // namespace manx::linking
