// system_calls.cpp: what newlib needs for printf and malloc. Each is weak, so the firmware's own wins.
#include <manx/arch.h>

#define MANX_SYSTEM_CALL MANX_KEEP __attribute__((weak))

extern "C" {

// From sections.ld.
extern uint8_t manx_heap_start[], manx_heap_end[];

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

MANX_SYSTEM_CALL int _read() { return 0; }
MANX_SYSTEM_CALL int _isatty() { return 1; }
MANX_SYSTEM_CALL int _getpid() { return 1; }
MANX_SYSTEM_CALL int _kill() { manx_arch_halt(MANX_CAUSE_ABORT, 0); }
MANX_SYSTEM_CALL void _fini() {}

MANX_SYSTEM_CALL int _open() { return -1; }
MANX_SYSTEM_CALL int _close() { return -1; }
MANX_SYSTEM_CALL int _fstat() { return -1; }
MANX_SYSTEM_CALL int _lseek() { return -1; }

MANX_SYSTEM_CALL void* __dso_handle;
}
