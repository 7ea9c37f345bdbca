// parsing.hpp: finds a build's compile commands, and turns one of them into a run of libclang.
#pragma once
#include <span>
#include <string>
#include <vector>

#include "linker/compile_database.hpp"

namespace manx::clang {

struct Parsing {
  std::string file;
  std::vector<std::string> flags;
  bool is_cpp = false;
};

struct CompileDatabase {
  std::string path;
  std::vector<CompileEntry> entries;
};

// `place` is the build folder or the file. If it is empty, the search goes through each image's folder and
// those around it, then the working folder, then build/. Throws InputError.
CompileDatabase load_compile_database(const std::string& place, const std::vector<std::string>& images);

// The compiler and its arguments, without launchers and response files. Throws InputError.
std::vector<std::string> plain_command(const CompileEntry& entry);

// Only one thread may call it. Throws InputError.
Parsing parsing_of(const CompileEntry& entry);

// For a file that may have no command, with the flags of the nearest of `entries`, which must not be empty.
// The same holds as for parsing_of.
Parsing parsing_near(const std::string& file, std::span<const CompileEntry* const> entries);

// By the name's suffix.
bool is_c_or_cpp_source(const std::string& path);
bool is_header(const std::string& path);

}  // namespace manx::clang
