// branches.hpp: follows the calls and jumps in an image's ARM and Thumb code.
#pragma once
#include <cstdint>

#include "elf/elf_file.hpp"

namespace manx {

// Whether the code at `start`, which is odd for Thumb, can reach the function `name`.
bool leads_to(const ElfFile& elf, uint32_t start, std::string_view name);

}  // namespace manx
