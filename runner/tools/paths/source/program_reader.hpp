// program_reader.hpp: reads the functions and classes of the user's files.
#pragma once
#include "tools/clang/unit.hpp"
#include "tools/paths/source/compile_commands.hpp"
#include "tools/paths/source/program.hpp"

namespace manx::paths {

// A source brings along the header of its own name, and the classes whose members it defines. `others`
// are read only where one of `files` includes them. Both are real paths. Throws InputError.
Program read_program(const std::set<std::string>& files, const CompileCommands& commands,
                     const std::set<std::string>& others = {});

// Adds each of `files` that the program lacks. One that libclang cannot read is unread code. This is the last
// step, which leaves each piece of unread code once.
void add_missing_files(Program& program, const std::set<std::string>& files, const CompileCommands& commands);

// The functions and unread code of one unit that lie in `files`, with no marks. Throws InputError.
Program read_unit(const clang::Unit& unit, const clang::Parsing& parsing, const std::set<std::string>& files);

// The same, with the marks that fit them.
Program read_marked_unit(const clang::Unit& unit, const clang::Parsing& parsing,
                         const std::set<std::string>& files);

}  // namespace manx::paths
