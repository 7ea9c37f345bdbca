// initializers.hpp: finds the decisions that are made at run time, but on no path of a function.
//
// They get no probes, so they are named and count against the gates.
#pragma once
#include <vector>

#include "tools/clang/cursors.hpp"

namespace manx::paths {

// In the first value of a variable or a member, or in a default argument. Those of lambdas are left out.
std::vector<CXCursor> decisions_in_initializer(CXCursor declaration);

// The parameters of a C++ function or lambda, its static variables, those of its captures, and those of
// init-statements that libclang does not list.
std::vector<CXCursor> declarations_off_paths(CXCursor function);

}  // namespace manx::paths
