// built_ins.hpp: the functions that a compiler knows, such as printf, and whose calls it may rewrite.
#pragma once
#include <string>

#include "linker/compiled_unit.hpp"
#include "linker/fake.hpp"
#include "linker/link_line.hpp"

namespace manx::linking {

// Asks the compiler, and sets each fake's `is_built_in`. Throws InputError.
void mark_built_ins(Fakes& fakes, LinkLine& line);

// Whether the unit's options let the compiler use its knowledge of this built-in.
bool treats_as_built_in(const CompiledUnit& unit, const std::string& name);

}  // namespace manx::linking
