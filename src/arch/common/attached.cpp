// attached.cpp: what manx_attach puts in the place of an SDK's dead ends, which spin or wait for a debugger.
#include <manx/arch.h>

extern "C" {

MANX_KEEP void manx_attached_exit(int status) {
  manx_arch_halt(MANX_CAUSE_EXIT, static_cast<uintptr_t>(status));
}

MANX_KEEP void manx_attached_assert(const char* /*file*/, int /*line*/, const char* /*function*/,
                                    const char* expression) {
  manx_arch_halt(MANX_CAUSE_ASSERT, reinterpret_cast<uintptr_t>(expression));
}

// CubeMX's _write prints through this, and drops the text if nobody defines it.
MANX_KEEP __attribute__((weak)) int __io_putchar(int character) {
  const auto byte = static_cast<uint8_t>(character);
  manx_core_print(&byte, 1);
  return character;
}
}
