// own_callbacks.hpp: keeps the fakes that `manx fake` wrote from displacing the code under test.
//
// A vendor's header also declares the callbacks that an application defines. Nobody chose to fake those.
#pragma once
#include "linker/fake.hpp"
#include "linker/recompiler.hpp"

namespace manx::linking {

// Throws InputError if a fake of a header would replace a function that is not part of that header's library.
void refuse_displaced_callbacks(const Fakes& fakes, const LinkLine& line, Recompiler& recompiler);

}  // namespace manx::linking
