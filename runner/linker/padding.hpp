// padding.hpp: tells a linked image which bits of the structs that its expectations compare are padding.
//
// C cannot say, and Clang has no built-in for it, but the debug information knows.
#pragma once
#include <string>

#include "linker/link_line.hpp"

namespace manx::linking {

// Whether a file of the user's has such an expectation.
bool compares_structs(const LinkLine& line);

// Does nothing for an image that compares no struct. Throws RigError.
void mark_padding(const std::string& image);

}  // namespace manx::linking
