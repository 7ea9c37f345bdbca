// macro_uses.hpp: spells out the uses of macros that hold or touch a probe's site.
//
// The user's own compiler expands them where they stand, so the code stays what it was.
#pragma once
#include "tools/instrument/instrumenter.hpp"
#include "tools/paths/source/program.hpp"

namespace manx::paths {

// An expansion needs this option. A macro may name itself, as tolower does, and this one then keeps the name
// from its arguments, so that it is not expanded again.
constexpr const char* option_for_expansions = "-DMANX_APART=";

// By the real path of each file, in order. None lies within another.
using MacroUses = std::map<std::string, std::vector<instrument::Range>>;

// Without those of a macro that stands for its own name, as `stdin` may.
MacroUses find_macro_uses(const clang::Unit& unit, const std::set<std::string>& files);

std::vector<instrument::Range> uses_at_sites(const Function& function, const MacroUses& uses);

struct ExpandedFile {
  std::string text;  // every line stays where it was
  std::vector<instrument::Range> expansions;
};

// A use that the compiler never comes to stays as it is. Throws InputError or RigError.
std::map<std::string, ExpandedFile> expand(const MacroUses& uses, const instrument::UnitFiles& unit,
                                           instrument::Instrumenter& tool);

// Errors in the code are left to the caller.
clang::Unit parse_expanded(const clang::Parsing& parsing, const std::map<std::string, ExpandedFile>& files);

}  // namespace manx::paths
