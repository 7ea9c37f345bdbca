// link_inputs.hpp: the objects that a link command names, with their symbols.
#pragma once
#include <vector>

#include "link/link_line.hpp"
#include "link/object_file.hpp"
#include "unity/step_files.hpp"

namespace manx::unity {

// Those of its archives too, and of each -l that a -L leads to. `words` are the command's, without response
// files.
std::vector<linking::ObjectFile> read_link_inputs(const linking::Words& words, const linking::LinkLine& line,
                                                  ScratchFolder& scratch);

}  // namespace manx::unity
