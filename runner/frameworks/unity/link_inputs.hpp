// link_inputs.hpp: the objects that a link command names, with their symbols.
#pragma once
#include <vector>

#include "frameworks/unity/step_files.hpp"
#include "linker/link_line.hpp"
#include "linker/object_file.hpp"

namespace manx::unity {

// Its shared libraries and the members of its archives too.
std::vector<linking::ObjectFile> read_link_inputs(const linking::LinkLine& line, ScratchFolder& scratch);

}  // namespace manx::unity
