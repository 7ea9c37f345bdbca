// flags.hpp: the words that Ceedling would give the compiler and the linker, from :defines, :flags,
// :libraries and :tools.
#pragma once
#include "tools/ceedling/project/project.hpp"

namespace manx::ceedling {

// Paths in the results are full, since the build runs in another folder. Both throw InputError.

// For `source` in the program of `test`. Folders of headers are left out.
Words compile_flags(const Project& project, const std::string& test, const std::string& source);

// They follow the objects.
Words link_flags(const Project& project, const std::string& test);

}  // namespace manx::ceedling
