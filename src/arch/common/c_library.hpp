// c_library.hpp: turns the dead ends of the C library, libgcc and libstdc++ into reported faults.
//
// Each is weak, so the firmware's own definition wins. The library's is then never pulled in, which
// also saves the printf that it would bring. The runtime.cpp of each processor with no operating system
// includes this.
#pragma once
#include <manx/arch.h>
#include <manx/port.h>

#define MANX_DEAD_END MANX_KEEP __attribute__((weak, noreturn))

// Clang does not save the return address in a function that never returns, unless that has a frame. The
// runner needs it to tell who called.
[[noreturn]] __attribute__((always_inline)) static inline void halt_for_caller(ManxCause cause,
                                                                               uintptr_t detail) {
#ifdef __clang__
  __asm__ volatile("" ::"r"(__builtin_frame_address(0)));
#endif
  manx_arch_halt(cause, detail);
}

// NOLINTBEGIN(misc-definitions-in-headers): one file of an image includes it.
extern "C" {

MANX_DEAD_END void abort() { halt_for_caller(MANX_CAUSE_ABORT, 0); }
MANX_DEAD_END void _exit(int status) { halt_for_caller(MANX_CAUSE_EXIT, static_cast<uintptr_t>(status)); }
MANX_DEAD_END void __cxa_pure_virtual() { halt_for_caller(MANX_CAUSE_PURE_VIRTUAL, 0); }

MANX_DEAD_END void __assert_func(const char* /*file*/, int /*line*/, const char* /*function*/,
                                 const char* expression) {
  halt_for_caller(MANX_CAUSE_ASSERT, reinterpret_cast<uintptr_t>(expression));
}

// picolibc's, where it is built to leave the text out.
MANX_DEAD_END void __assert_no_args() { halt_for_caller(MANX_CAUSE_ASSERT, 0); }

// Null unless the image uses stdio. Only newlib has the second, and only picolibc the third.
__attribute__((weak)) int fflush(struct __sFILE* stream);
__attribute__((weak)) int _fflush_r();
__attribute__((weak)) extern struct __file* const stdout;
}

namespace __gnu_cxx {
MANX_DEAD_END void __verbose_terminate_handler() { halt_for_caller(MANX_CAUSE_TERMINATE, 0); }
}  // namespace __gnu_cxx

__attribute__((weak)) void manx_arch_test_ended() {
  // picolibc's fflush does not take null for every stream.
  if (fflush != nullptr && (_fflush_r != nullptr || &stdout != nullptr))
    fflush(&stdout != nullptr ? reinterpret_cast<__sFILE*>(stdout) : nullptr);
}

// Takes the place of the function above where the build knows that the library is newlib. It is smaller.
extern "C" MANX_KEEP void manx_arch_flush_newlib() {
  if (fflush != nullptr) fflush(nullptr);
}

void manx_arch_flush() { manx_arch_test_ended(); }
// NOLINTEND(misc-definitions-in-headers)
