// compiled_unit.hpp: what an object's debug information says of how it was compiled, and of its functions.
//
// GCC describes every function that a file uses, even one that it then inlines or drops. Clang describes only
// those of which an instruction is left.
#pragma once
#include <set>
#include <string>
#include <vector>

#include "linker/object_file.hpp"

namespace manx::linking {

// A function whose body the compiler saw.
struct Definition {
  std::string name;    // with its namespaces
  std::string symbol;  // may be empty if it is local
  bool is_local = false;
  bool is_inlined = false;
  std::string file;
  int line = 0;
  std::string signature;  // of a local one, by kinds and sizes: "int32(pointer, struct of 12 bytes)"
};

struct CompiledUnit {
  std::string source;  // as the compiler was given it
  std::string folder;  // that the compiler ran in
  bool is_cpp = false;
  bool is_from_clang = false;
  bool is_optimised = true;          // or may be
  bool describes_functions = false;  // as line tables alone do not
  std::vector<std::string> options;  // GCC notes those that affect the code, and Clang all or none
  std::set<std::string> header_folders;
  std::vector<Definition> definitions;
  size_t lines_hash = 0;  // of the line and column of each statement
};

// One for each source file of C or C++. None without debug information.
std::vector<CompiledUnit> read_units(const ObjectFile& object);

// That of the definition's file.
std::string absolute_path(const CompiledUnit& unit, const Definition& definition);

// Whether the last -O among a compiler's options turns optimisation on.
bool options_optimise(const std::vector<std::string>& options);

}  // namespace manx::linking
