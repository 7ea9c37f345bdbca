// function_walk.hpp: finds the mutants of a function, in the code that runs.
//
// What the compiler must work out is passed over: the sizes of arrays, the labels of cases, the arguments of
// templates, and the first values of static variables.
#pragma once
#include <vector>

#include "tools/mutate/source/mutant.hpp"
#include "tools/mutate/source/syntax.hpp"

namespace manx::mutate {

// They lack the names of their file and function. Of two with one range, the first has the outer switch.
std::vector<Mutant> mutants_of_function(CXCursor function, const SourceMap& source, bool is_cpp);

bool is_function_definition(CXCursor cursor);

}  // namespace manx::mutate
