// unrecorded_macros.hpp: makes sure that a copy does not depend on a -D that its command may lack.
//
// GCC does not record -D. A recovered command must reproduce the object, but that proves nothing about the
// code that the optimiser removed, which is just what a copy brings back.
#pragma once
#include "linker/fake.hpp"
#include "linker/object_source.hpp"

namespace manx::linking {

// Gives the command the -D options that an object with -g3 shows it to lack. Returns whether there were any.
bool recover_macros(ObjectSource& source);

// `copy` is what the source gives with `options`. Throws InputError if another value of a macro would give
// the same object but another copy.
void refuse_ambiguous_copy(ObjectSource& source, const Fakes& fakes, const ObjectFile& copy,
                           const Words& options);

}  // namespace manx::linking
