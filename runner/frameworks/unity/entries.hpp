// entries.hpp: writes the C that takes the place of Unity's generated runner.
#pragma once
#include <string>

#include "frameworks/unity/program.hpp"

namespace manx::unity {

// It names every function by its symbol, so it needs none of the suite's headers.
std::string write_entries(const Program& program);

}  // namespace manx::unity
