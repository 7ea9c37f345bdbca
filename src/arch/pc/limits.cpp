// limits.cpp: the PC's counter for BENCH, and the end of its stack.
#include <manx/port.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <time.h>

#include "process.hpp"

namespace manx::arch {
namespace {

struct Mapping {
  uintptr_t first;
  uintptr_t end;
  bool is_readable;
};

// Finds the mapping that holds `address`, and the one before it.
bool find_mapping(uintptr_t address, Mapping& found, Mapping& before) {
  const long file = open_file("/proc/self/maps", O_RDONLY);
  char block[512]{};
  char line[48]{};
  size_t length = 0;
  for (long size = 0;
       found.end <= address && (size = system_call(SYS_read, file, block, sizeof block)) > 0;) {
    for (long at = 0; at != size && found.end <= address; ++at) {
      if (length + 1 < sizeof line) line[length++] = block[at];
      if (block[at] != '\n') continue;
      char* next = line;
      before = found;
      found.first = strtoul(next, &next, 16);
      found.end = strtoul(next + 1, &next, 16);
      found.is_readable = next[1] == 'r';
      length = 0;
    }
  }
  system_call(SYS_close, file);
  return found.first <= address && address < found.end;
}

// 0 if it is not known.
uintptr_t find_stack_limit() {
  Mapping stack{};
  Mapping below{};
  if (!find_mapping(reinterpret_cast<uintptr_t>(__builtin_frame_address(0)), stack, below)) return 0;
  uintptr_t size = stack.end - stack.first;
  if (thread_id() == process_id()) {
    rlimit limit{};
    system_call(SYS_prlimit64, 0, RLIMIT_STACK, nullptr, &limit);
    size = limit.rlim_cur;
  } else if (below.is_readable || below.end != stack.first || below.end - below.first > 1 << 20) {
    // With no guard below it, the stack may be part of an array, whose start nothing shows.
    return 0;
  }
  // The main thread's stack may have no limit.
  constexpr uintptr_t most = 8 << 20;
  constexpr uintptr_t guard = 8192;
  return stack.end - (size < most ? size : most) + guard;
}

}  // namespace
}  // namespace manx::arch

// Other programs disturb this least.
__attribute__((weak)) unsigned long manx_cycles() {
  timespec time{};
  manx::arch::system_call(SYS_clock_gettime, CLOCK_THREAD_CPUTIME_ID, &time);
  return static_cast<unsigned long>(time.tv_sec) * 1'000'000'000UL + static_cast<unsigned long>(time.tv_nsec);
}

__attribute__((weak)) void* manx_stack_limit() {
  static thread_local uintptr_t limit;
  if (limit == 0) limit = manx::arch::find_stack_limit();
  return reinterpret_cast<void*>(limit);
}
