// macro_check.hpp: finds the decisions that a macro has for the user's compiler, but not for libclang.
//
// The compiler spells out each use of a macro that it defines differently. libclang then reads that text,
// and must find the same decisions as before.
#pragma once
#include <map>
#include <set>
#include <string>

#include "tools/instrument/instrumenter.hpp"
#include "tools/paths/source/program.hpp"

namespace manx::paths {

using LinesByFile = std::map<std::string, std::set<int>>;

// `known` is what libclang has read of `files` in this unit. Throws InputError or RigError.
void add_lines_that_macros_change(const instrument::ParsedUnit& unit, const std::set<std::string>& files,
                                  const Program& known, instrument::Instrumenter& tool, LinesByFile& lines);

}  // namespace manx::paths
