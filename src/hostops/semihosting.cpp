// semihosting.cpp: hostops through the debugger or emulator, which needs no pin.
//
// It uses only the console, and the runner serves nothing else.
#include <manx/detail/records.h>
#include <manx/port.h>

#include "../arch/arm/semihosting_call.hpp"

__asm__(MANX_RECORD("H", "0", "0", "semihosting", MANX_NO_TEXT, MANX_NO_TEXT));

#pragma weak manx_idle

namespace {

enum Operation : uintptr_t { sys_open = 1, sys_write = 5, sys_read = 6 };

uintptr_t input;
uintptr_t output;

uintptr_t call(Operation operation, uintptr_t first, uintptr_t second, uintptr_t third) {
  const uintptr_t block[] = {first, second, third};
  return manx::arch::semihosting_call(operation, block);
}

uintptr_t open_console(uintptr_t mode) { return call(sys_open, reinterpret_cast<uintptr_t>(":tt"), mode, 3); }

}  // namespace

void manx_hostops_open() {
  input = open_console(0);
  output = open_console(4);
}

void manx_hostops_write(const uint8_t* bytes, size_t count) {
  call(sys_write, output, reinterpret_cast<uintptr_t>(bytes), count);
}

size_t manx_hostops_read(uint8_t* bytes, size_t capacity) {
  for (;;) {
    const size_t unread = call(sys_read, input, reinterpret_cast<uintptr_t>(bytes), capacity);
    if (unread < capacity) return capacity - unread;
    if (manx_idle != nullptr) manx_idle();
  }
}
