// macro_mutants.hpp: changes the operators in the bodies of macros.
//
// A body has no syntax until it is used, and may be used where a constant is needed. So each of these mutants
// gets a build of its own, and the compiler drops any that took the * of a pointer for a product.
#pragma once
#include <set>
#include <string>
#include <vector>

#include "tools/mutate/source/mutant.hpp"
#include "tools/mutate/source/syntax.hpp"

namespace manx::mutate {

struct MacroBody {
  std::string name;
  bool has_parameters = false;
  std::set<std::string> names;  // that it uses
  std::vector<Mutant> mutants;  // without the name of their file
};

MacroBody read_macro(CXCursor definition, const SourceMap& source);

}  // namespace manx::mutate
