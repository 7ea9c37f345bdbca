// semihosting.cpp: hostops through the debugger or emulator, which needs no pin.
//
// It uses only the console, and the runner serves nothing else.
#include <manx/arch.h>
#include <manx/detail/records.h>
#include <manx/port.h>

__asm__(MANX_RECORD(MANX_RECORD_HOSTOPS, "0", "0", "semihosting", MANX_NO_TEXT, MANX_NO_TEXT));

#pragma weak manx_idle

namespace {

enum Operation : uintptr_t { sys_open = 1, sys_write = 5, sys_read = 6 };

uintptr_t input;
uintptr_t output;

// Each call halts the core for milliseconds, so one read takes a whole command.
struct {
  uint8_t bytes[64];
  uint8_t next;
  uint8_t end;
} received;

uintptr_t call(Operation operation, uintptr_t first, uintptr_t second, uintptr_t third) {
  const uintptr_t block[] = {first, second, third};
  return manx_arch_semihosting_call(operation, block);
}

uintptr_t open_console(uintptr_t mode) { return call(sys_open, reinterpret_cast<uintptr_t>(":tt"), mode, 3); }

}  // namespace

void manx_hostops_open() {
  input = open_console(0);
  output = open_console(4);
  received.next = received.end = 0;
}

void manx_hostops_write(const uint8_t* bytes, size_t count) {
  call(sys_write, output, reinterpret_cast<uintptr_t>(bytes), count);
}

size_t manx_hostops_read(uint8_t* bytes, size_t /*capacity*/) {
  constexpr size_t room = sizeof received.bytes;
  while (received.next >= received.end || received.end > room) {
    const size_t unread = call(sys_read, input, reinterpret_cast<uintptr_t>(received.bytes), room);
    received.next = 0;
    received.end = static_cast<uint8_t>(unread < room ? room - unread : 0);
    if (received.end == 0 && manx_idle != nullptr) manx_idle();
  }
  *bytes = received.bytes[received.next++];
  return 1;
}
