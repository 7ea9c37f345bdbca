// system_calls.cpp: what the C library needs of a board. Each is weak, so the firmware's own wins.
//
// There is a console, a heap and a clock, but no file and no other process. picolibc knows these functions by
// their POSIX names, which data.ld gives them unless the firmware has taken one.
#include <errno.h>
#include <malloc.h>
#include <manx/arch.h>
#include <manx/detail/records.h>
#include <signal.h>
#include <sys/time.h>
#include <sys/times.h>
#include <time.h>

#include "start.hpp"

#define MANX_SYSTEM_CALL MANX_KEEP __attribute__((weak))

#pragma weak manx_board_ticks

extern "C" {
// From data.ld.
extern uint8_t manx_heap_start[], manx_heap_end[];

// Null unless something reads errno.
__attribute__((weak)) int* manx_errno_address() __asm__("__errno");
}

namespace {

int fail_with(int error) {
  if (manx_errno_address != nullptr) *manx_errno_address() = error;
  return -1;
}

// The time since the counter started. It must be read at least once in each of its rounds.
bool read_clock(uint64_t& count, uint32_t per_second) {
  if (manx_board_ticks == nullptr) return false;
  static uint64_t total;
  const uintptr_t earlier = manx_arch_lock();
  const ManxTicks ticks = manx_board_ticks();
  total += ticks.count - static_cast<uint32_t>(total);
  count = total / ticks.per_second * per_second + total % ticks.per_second * per_second / ticks.per_second;
  manx_arch_unlock(earlier);
  return true;
}

}  // namespace

extern "C" {

MANX_SYSTEM_CALL int _write(int /*file*/, const uint8_t* bytes, int count) {
  manx_core_print(bytes, static_cast<size_t>(count));
  return count;
}

MANX_SYSTEM_CALL void* _sbrk(ptrdiff_t growth) {
  static ptrdiff_t used;
  if (growth > manx_heap_end - manx_heap_start - used) return reinterpret_cast<void*>(-1);
  used += growth;
  return manx_heap_start + used - growth;
}

MANX_SYSTEM_CALL int _gettimeofday(timeval* time, void* /*zone*/) {
  constexpr uint32_t start_of_2000 = 946'684'800;
  constexpr uint32_t million = 1'000'000;
  uint64_t microseconds = 0;
  if (!read_clock(microseconds, million)) return -1;
  if (time == nullptr) return 0;
  time->tv_sec = static_cast<time_t>(start_of_2000 + microseconds / million);
  time->tv_usec = static_cast<suseconds_t>(microseconds % million);
  return 0;
}

// picolibc.cpp has its own, since this file may be compiled with newlib's headers.
MANX_SYSTEM_CALL uint32_t manx_board_clocks_per_second() { return CLOCKS_PER_SEC; }

MANX_SYSTEM_CALL clock_t _times(tms* times) {
  uint64_t count = 0;
  if (!read_clock(count, manx_board_clocks_per_second())) return static_cast<clock_t>(-1);
  times->tms_stime = times->tms_cutime = times->tms_cstime = 0;
  return times->tms_utime = static_cast<clock_t>(count);
}

MANX_SYSTEM_CALL int _read() { return 0; }
MANX_SYSTEM_CALL int _isatty() { return 1; }
MANX_SYSTEM_CALL int _getpid() { return 1; }
MANX_SYSTEM_CALL int _kill(int /*process*/, int number) {
  if (number == SIGABRT) manx_arch_halt(MANX_CAUSE_ABORT, 0);
  manx_arch_halt(MANX_CAUSE_SIGNAL, static_cast<uintptr_t>(number));
}
MANX_SYSTEM_CALL void _fini() {}

MANX_SYSTEM_CALL int _close() { return -1; }
MANX_SYSTEM_CALL int _fstat() { return -1; }
MANX_SYSTEM_CALL int _lseek() { return -1; }

MANX_KEEP int manx_board_no_such_file() { return fail_with(ENOENT); }
MANX_KEEP int manx_board_unsupported() { return fail_with(ENOSYS); }

#define MANX_CALL_ON_PATH(name) \
  MANX_SYSTEM_CALL int name() { return fail_with(ENOENT); }
MANX_EACH(MANX_CALL_ON_PATH, _open, _stat, _link, _unlink, _mkdir, _execve)
#define MANX_UNSUPPORTED_CALL(name) \
  MANX_SYSTEM_CALL int name() { return fail_with(ENOSYS); }
MANX_EACH(MANX_UNSUPPORTED_CALL, _fcntl, _fork, _wait, _getentropy)

// newlib's aligned_alloc needs a posix_memalign, and has none.
#ifndef __PICOLIBC__
MANX_SYSTEM_CALL int posix_memalign(void** block, size_t alignment, size_t size) {
  if (alignment < sizeof(void*) || (alignment & (alignment - 1)) != 0) return EINVAL;
  *block = memalign(alignment, size);
  return *block != nullptr ? 0 : ENOMEM;
}
#endif

MANX_SYSTEM_CALL void* __dso_handle;
}
