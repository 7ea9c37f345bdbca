// branches.hpp: follows the calls and jumps in an image's ARM and Thumb code.
#pragma once
#include <cstdint>

#include "elf/elf_file.hpp"

namespace manx {

// Whether the code at `start`, which is odd for Thumb, can reach a function with one of these names.
bool leads_to(const ElfFile& elf, uint32_t start, std::span<const std::string_view> entries);

}  // namespace manx
