// interruption.hpp: Ctrl-C and SIGTERM end a run in good order, whichever thread is waiting.
#pragma once
#include <initializer_list>

#include "support/duration.hpp"

namespace manx {

// Also makes a closed pipe or a file-size limit an ordinary write error, and adopts orphaned children.
void handle_signals();

bool was_interrupted();

// Returns a bit for each descriptor that can be read or has closed, the first lowest. Returns 0 at the
// deadline, and at once after an interruption. Negative descriptors are passed over.
unsigned wait_readable(std::initializer_list<int> descriptors, Instant deadline);

}  // namespace manx
