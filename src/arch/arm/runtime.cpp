// runtime.cpp: turns the dead ends of newlib, libgcc and libstdc++ into reported faults.
//
// Each is weak, so the firmware's own definition wins. The library's is then never pulled in, which
// also saves the printf that it would bring.
#include <manx/arch.h>

#define MANX_DEAD_END MANX_KEEP __attribute__((weak, noreturn))

extern "C" {

MANX_DEAD_END void abort() { manx_arch_halt(MANX_CAUSE_ABORT, 0); }
MANX_DEAD_END void _exit(int status) { manx_arch_halt(MANX_CAUSE_EXIT, static_cast<uintptr_t>(status)); }
MANX_DEAD_END void __cxa_pure_virtual() { manx_arch_halt(MANX_CAUSE_PURE_VIRTUAL, 0); }
MANX_DEAD_END void __aeabi_idiv0() { manx_arch_halt(MANX_CAUSE_DIVISION, 0); }
MANX_DEAD_END void __aeabi_ldiv0() { manx_arch_halt(MANX_CAUSE_DIVISION, 0); }

MANX_DEAD_END void __assert_func(const char* /*file*/, int /*line*/, const char* /*function*/,
                                 const char* expression) {
  manx_arch_halt(MANX_CAUSE_ASSERT, reinterpret_cast<uintptr_t>(expression));
}

// Nearly every C++ function names this, which would link 4 KB of unwinder. An image that throws links
// the unwinder anyway, and its definition replaces this one. Its pr1 is weak, and must not be stubbed.
MANX_DEAD_END void __aeabi_unwind_cpp_pr0() { manx_arch_halt(MANX_CAUSE_TERMINATE, 0); }

// Null unless the image uses stdio.
__attribute__((weak)) int fflush(struct __sFILE* stream);
}

namespace __gnu_cxx {
MANX_DEAD_END void __verbose_terminate_handler() { manx_arch_halt(MANX_CAUSE_TERMINATE, 0); }
}  // namespace __gnu_cxx

void manx_arch_test_ended() {
  if (fflush != nullptr) fflush(nullptr);
}
