// diff.hpp: shows how two blocks differ: as lines if both are text, and else in hexadecimal.
#pragma once
#include <string>
#include <string_view>

namespace manx {

// Indented rows, each after a line break. "-" marks what was expected. The length is bounded.
std::string show_difference(std::string_view expected, std::string_view actual);

}  // namespace manx
