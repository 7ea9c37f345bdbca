// call_form.hpp: how a test in another file can call a function.
#pragma once
#include "tools/clang/cursors.hpp"
#include "tools/paths/source/program.hpp"

namespace manx::paths {

CallForm call_form_of(CXCursor definition, bool is_cpp);

}  // namespace manx::paths
