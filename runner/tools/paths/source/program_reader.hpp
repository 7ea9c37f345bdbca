// program_reader.hpp: reads the functions and classes of the user's files.
#pragma once
#include "tools/clang/unit.hpp"
#include "tools/paths/source/compile_commands.hpp"
#include "tools/paths/source/program.hpp"

namespace manx::paths {

// A source brings along the header of its own name, and the classes whose members it defines. `files` are
// real paths. Throws InputError.
Program read_program(const std::set<std::string>& files, const CompileCommands& commands);

// Those of one unit that lie in `files`, with no marks. Throws InputError.
std::vector<Function> read_functions(const clang::Unit& unit, const clang::Parsing& parsing,
                                     const std::set<std::string>& files);

}  // namespace manx::paths
