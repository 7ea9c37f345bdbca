// system.hpp: the PC port's way to Linux.
//
// C leaves read, write, fork and every other POSIX name to the program, and firmware takes them for its own
// functions and variables. So the port calls the kernel directly, and uses only those names of the C library
// that C reserves. This also leaves the test's errno alone.
#pragma once
#include <errno.h>
#include <fcntl.h>
#include <linux/futex.h>
#include <signal.h>
#include <stddef.h>
#include <stdint.h>
#include <sys/mman.h>
#include <sys/syscall.h>

// For code that may run on a thread that the C library, and so a sanitizer, does not know.
#if __has_attribute(disable_sanitizer_instrumentation)
#define MANX_UNSANITIZED \
  __attribute__((disable_sanitizer_instrumentation, no_sanitize("address", "thread", "undefined")))
#else
#define MANX_UNSANITIZED __attribute__((no_sanitize("address", "thread", "undefined")))
#endif

extern "C" int __sigaction(int number, const struct sigaction* action, struct sigaction* earlier);

namespace manx::arch {

MANX_UNSANITIZED inline long call_kernel(long number, long a = 0, long b = 0, long c = 0, long d = 0,
                                         long e = 0, long f = 0) {
#if defined(__x86_64__)
  register long r10 __asm__("r10") = d;
  register long r8 __asm__("r8") = e;
  register long r9 __asm__("r9") = f;
  __asm__ volatile("syscall"
                   : "+a"(number)
                   : "D"(a), "S"(b), "d"(c), "r"(r10), "r"(r8), "r"(r9)
                   : "rcx", "r11", "memory");
  return number;
#elif defined(__aarch64__)
  register long x8 __asm__("x8") = number;
  register long x0 __asm__("x0") = a;
  register long x1 __asm__("x1") = b;
  register long x2 __asm__("x2") = c;
  register long x3 __asm__("x3") = d;
  register long x4 __asm__("x4") = e;
  register long x5 __asm__("x5") = f;
  __asm__ volatile("svc 0" : "+r"(x0) : "r"(x8), "r"(x1), "r"(x2), "r"(x3), "r"(x4), "r"(x5) : "memory");
  return x0;
#else
#error "Manx's PC port knows x86-64 and AArch64: add this processor's system call here"
#endif
}

// Returns the result, or the negated error number. Initialise whatever the kernel fills in, since
// MemorySanitizer does not see it write.
template <class... Arguments>
MANX_UNSANITIZED long system_call(long number, Arguments... arguments) {
  return call_kernel(number, (long)arguments...);  // NOLINT(google-readability-casting): numbers and pointers
}

inline int process_id() { return static_cast<int>(system_call(SYS_getpid)); }
inline int thread_id() { return static_cast<int>(system_call(SYS_gettid)); }

// Ends the process at once, whatever a test would be told for trying.
[[noreturn]] MANX_UNSANITIZED inline void end_process(int status) {
  for (;;) system_call(SYS_exit_group, status);
}

// Zeroed memory, or null. `kind` is MAP_PRIVATE or MAP_SHARED.
inline void* map_memory(size_t bytes, int kind = MAP_PRIVATE, int access = PROT_READ | PROT_WRITE) {
  const long address = system_call(SYS_mmap, 0, bytes, access, kind | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  return address < 0 ? nullptr : reinterpret_cast<void*>(address);
}

// A set of signals, as the kernel takes it.
using Signals = uint64_t;
constexpr Signals signal_bit(int number) { return Signals{1} << (number - 1); }
// The C library keeps two for itself.
constexpr Signals all_signals = ~(signal_bit(32) | signal_bit(33));

// Returns the earlier mask.
MANX_UNSANITIZED inline Signals mask_signals(int how, Signals signals) {
  Signals earlier = 0;
  system_call(SYS_rt_sigprocmask, how, &signals, &earlier, sizeof signals);
  return earlier;
}

// For SIG_DFL and SIG_IGN.
MANX_UNSANITIZED inline void set_disposition(int number, void (*disposition)(int)) {
  const uintptr_t action[] = {reinterpret_cast<uintptr_t>(disposition), 0, 0, 0};
  system_call(SYS_rt_sigaction, number, action, nullptr, sizeof(Signals));
}

// A flag that one waiting thread or process takes each time that it is given.
struct Baton {
  uint32_t is_free;

  MANX_UNSANITIZED void give() {
    __atomic_store_n(&is_free, 1, __ATOMIC_RELEASE);
    system_call(SYS_futex, &is_free, FUTEX_WAKE, 1);
  }
  void take() {
    while (__atomic_exchange_n(&is_free, 0, __ATOMIC_ACQUIRE) == 0)
      system_call(SYS_futex, &is_free, FUTEX_WAIT, 0, nullptr);
  }
};

// A short path or variable. Whatever does not fit is dropped.
class Text {
 public:
  Text& operator<<(const char* part) {
    while (*part != 0 && size_ + 1 < sizeof letters_) letters_[size_++] = *part++;
    return *this;
  }
  Text& operator<<(int number) {
    char digits[12]{};
    char* first = digits + sizeof digits - 1;
    for (; number != 0 || *first == 0; number /= 10) *--first = static_cast<char>('0' + number % 10);
    return *this << first;
  }
  [[nodiscard]] const char* c_str() const { return letters_; }

 private:
  char letters_[64]{};
  size_t size_ = 0;
};

inline long open_file(const char* path, int flags) {
  return system_call(SYS_openat, AT_FDCWD, path, flags | O_CLOEXEC);
}

// Opens a pipe that another process or thread holds.
inline long open_pipe_of(int holder, int descriptor, int flags) {
  return open_file((Text() << "/proc/" << holder << "/fd/" << descriptor).c_str(), flags);
}

}  // namespace manx::arch
