// archived_tests.hpp: keeps the tests, fixtures and story steps that lie in static libraries.
//
// Nothing refers to them, so a linker would leave them out. Taking whole archives would clash with every
// function that a test replaces. The marks of <manx/detail/file_marks.h> serve a link without `manx link`,
// but they miss steps, and GCC hides them until link-time optimisation is over.
#pragma once
#include "linker/link_line.hpp"
#include "linker/recompiler.hpp"

namespace manx::linking {

// Whether the symbol is a test, a fixture or a set of steps.
bool is_table_entry(const ObjectSymbol& symbol);

// Returns whether it changed the line. Throws InputError if a library has tests of a framework that the
// image has no adapter for.
bool keep_archived_tests(LinkLine& line, Recompiler& recompiler);

}  // namespace manx::linking
