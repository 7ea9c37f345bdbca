// picolibc.cpp: what picolibc needs of a board beyond the system calls: streams, and thread-local storage.
#include <errno.h>
#include <manx/arch.h>
#include <stdio.h>
#include <time.h>

#ifndef __PICOLIBC__
#error \
    "Manx's part for picolibc was not compiled with it: give --specs=picolibc.specs for C++ as well as for C"
#endif

extern "C" {
void _set_tls(void* block);
// Of a back end for which each write is slow.
__attribute__((weak)) void manx_hostops_put(uint8_t byte);
// From data.ld.
extern uint8_t manx_tls_start[];
}

namespace {

// With no buffer here, nothing is lost when a test crashes or hangs.
int put_on_console(char letter, FILE* /*stream*/) {
  const auto byte = static_cast<uint8_t>(letter);
  manx_hostops_put != nullptr ? manx_hostops_put(byte) : manx_core_print(&byte, 1);
  return byte;
}

int get_from_console(FILE* /*stream*/) { return _FDEV_EOF; }

FILE console = FDEV_SETUP_STREAM(put_on_console, get_from_console, nullptr, _FDEV_SETUP_RW);

// errno is thread-local.
void set_up_tls() { _set_tls(manx_tls_start); }
__attribute__((used, section(".preinit_array"))) void (*const tls_entry)() = set_up_tls;

}  // namespace

// Each is weak, so the firmware's own wins.
extern MANX_KEEP __attribute__((weak)) FILE* const stdin = &console;
extern MANX_KEEP __attribute__((weak)) FILE* const stdout = &console;
extern MANX_KEEP __attribute__((weak)) FILE* const stderr = &console;

// newlib's name, by which system_calls.cpp reaches errno in either library.
extern "C" MANX_KEEP __attribute__((weak)) int* __errno() { return &errno; }

extern "C" MANX_KEEP uint32_t manx_board_clocks_per_second() { return CLOCKS_PER_SEC; }
