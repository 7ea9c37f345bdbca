// own_names.hpp: leaves a program its own getline, getcwd and the like, although HEAP wraps those names.
//
// C leaves them to the program, which may mean anything by them. What its own function allocates is seen when
// that calls malloc.
#pragma once
#include "linker/link_line.hpp"

namespace manx::linking {

// The link command without HEAP's --wrap of each name that the program defines.
Words unwrap_own_names(Words command);

}  // namespace manx::linking
