// watched_variables.hpp: the variables of the environment that a Ceedling project's settings have read.
#pragma once
#include <string>

namespace manx {

// Whether one is no longer what it was when CMake last ran for this build folder.
bool has_changed_variables(const std::string& folder);

}  // namespace manx
