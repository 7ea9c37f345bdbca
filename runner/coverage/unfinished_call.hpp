// unfinished_call.hpp: mends the counters of a function in which the target stopped.
//
// gcov works most counts out from the rest, as if control had left each function by a return or in a call.
// After a fault anywhere else it would show lines that never ran.
#pragma once
#include <cstdint>

#include "coverage/notes.hpp"

namespace manx::coverage {

// Control stopped in one of `blocks`. If need be, this takes back its way there since the last call.
void mend_unfinished_call(const FunctionNotes& function, std::span<const size_t> blocks,
                          std::vector<int64_t>& counters);

}  // namespace manx::coverage
