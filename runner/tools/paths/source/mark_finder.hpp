// mark_finder.hpp: gives each mark in a file's comments to the function that it stands in, or just above.
#pragma once
#include "tools/clang/unit.hpp"
#include "tools/paths/source/program.hpp"

namespace manx::paths {

// Code that an #if leaves out has no marks. Throws InputError for a mark that does not fit, unless it
// `may_be_for_another_form` of its function.
void attach_marks(const clang::Unit& unit, CXFile file, const std::string& path,
                  std::span<Function> functions, bool has_all_functions, bool may_be_for_another_form);

}  // namespace manx::paths
