// parts.hpp: an image that did not fit its chip, and was linked in parts.
//
// Each part has the whole table of tests, and all fixtures and fakes. Where a test is in another part, its
// entry holds a mark in the place of the offset to its function. The first part has the image's own name.
#pragma once
#include <cstdint>
#include <string>

namespace manx {

constexpr unsigned max_parts = 255;

// No offset is that far. `link` tells the parts of one link from those of another.
constexpr uint32_t part_mark(unsigned part, uint16_t link) {
  return 0x80000000U | uint32_t{link} << 8 | part;
}

std::string folder_of_parts(const std::string& image);
std::string path_of_part(const std::string& image, unsigned part);

}  // namespace manx
