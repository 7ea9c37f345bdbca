// unsupported.hpp: the settings that Manx does not carry out.
#pragma once
#include "tools/ceedling/project/project.hpp"

namespace manx::ceedling {

// Throws InputError for one that could change a verdict. Returns a note on the others, or nothing.
std::string check_support(const Project& project);

}  // namespace manx::ceedling
