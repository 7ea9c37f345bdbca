// semihosting.cpp: hostops through the debugger or emulator, which needs no pin.
//
// It uses only the console, and the runner serves nothing else.
#include <manx/arch.h>
#include <manx/detail/records.h>
#include <manx/port.h>

__asm__(MANX_RECORD(MANX_RECORD_HOSTOPS, "0", "0", "semihosting", MANX_NO_TEXT, MANX_NO_TEXT));

#pragma weak manx_idle

// What manx_hostops_put holds. After a hang the runner reads it.
extern "C" {
MANX_KEEP struct ManxHeldOutput {
  const uint8_t* bytes;
  size_t count;
} manx_held_output;
}

namespace {

constexpr size_t max_held_bytes = 80;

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
  manx_held_output.count = 0;
}

void manx_hostops_write(const uint8_t* bytes, size_t count) {
  if (manx_idle != nullptr) manx_idle();
  const size_t held = manx_held_output.count;
  manx_held_output.count = 0;
  if (held != 0 && held < max_held_bytes)
    call(sys_write, output, reinterpret_cast<uintptr_t>(manx_held_output.bytes), held);
  call(sys_write, output, reinterpret_cast<uintptr_t>(bytes), count);
}

// For a C library that prints a byte at a time. The end of the line, or the next frame, sends them together.
extern "C" void manx_hostops_put(uint8_t byte) {
  alignas(4) static uint8_t line[max_held_bytes];
  const uintptr_t earlier = manx_arch_lock();
  size_t count = manx_held_output.count % max_held_bytes;
  line[count++] = byte;
  const bool is_whole = byte == '\n' || count == max_held_bytes;
  manx_held_output = {line, is_whole ? 0 : count};
  if (is_whole) manx_core_print(line, count);
  manx_arch_unlock(earlier);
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
