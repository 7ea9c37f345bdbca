// start.cpp: sets a PC image up before any of the user's code runs.
#include <manx/arch.h>
#include <manx/port.h>
#include <stdio.h>

#include "process.hpp"

namespace {

// The earliest priority that is not reserved, so that a fault in a static constructor is caught.
__attribute__((constructor(101))) void start() {
  manx::arch::serve_forks();
  // Nothing is then left in a buffer when a test crashes or hangs.
  setvbuf(stdout, nullptr, _IONBF, 0);
  manx_core_print(nullptr, 0);
  manx::arch::catch_faults();
}

}  // namespace
