// runtime.cpp: the dead ends of the libraries, and of a division that the compiler checks.
#include "../../common/c_library.hpp"

// RISC-V defines a result for a division by zero, and never traps. Code that is compiled with
// -fsanitize=integer-divide-by-zero comes here instead. -fsanitize=undefined also sends INT_MIN / -1.
extern "C" {
MANX_DEAD_END void __ubsan_handle_divrem_overflow(void* /*place*/, void* /*left*/, void* /*right*/) {
  halt_for_caller(MANX_CAUSE_DIVISION, 0);
}
MANX_DEAD_END void __ubsan_handle_divrem_overflow_abort(void* /*place*/, void* /*left*/, void* /*right*/) {
  halt_for_caller(MANX_CAUSE_DIVISION, 0);
}
}
