// stdio.cpp: hostops over a process's standard input and output.
//
// Frames share a pipe with what the test prints, which keeps the two in order. They use copies of the
// descriptors, so a test may read, redirect or close the standard ones. If it closes or replaces the copies
// too, the pipes are opened again through whoever keeps them.
#include <manx/detail/records.h>
#include <manx/port.h>
#include <poll.h>

#include "../arch/pc/process.hpp"

__asm__(MANX_RECORD(MANX_RECORD_HOSTOPS, "0", "0", "stdio", MANX_NO_TEXT, MANX_NO_TEXT));

using namespace manx::arch;

namespace {

// Tells the link's pipes from any file that a test puts in their place. It is the signal for O_ASYNC, which
// is off, and the cheapest thing to ask about a descriptor.
constexpr long link_mark = 61;

bool is_link(int descriptor) { return system_call(SYS_fcntl, descriptor, F_GETSIG) == link_mark; }

// The runner has gone, so there is nobody to report an exit to.
[[noreturn]] void link_lost() { end_process(3); }

// Returns the usual descriptor again if that is free. Any other is for one use.
long reopen(int descriptor, int access) {
  const long pipe = open_pipe_of(link_keeper(), descriptor, access | O_NONBLOCK);
  if (pipe < 0) link_lost();
  system_call(SYS_fcntl, pipe, F_SETSIG, link_mark);
  if (system_call(SYS_fcntl, descriptor, F_GETFD) != -EBADF) return pipe;
  system_call(SYS_dup3, pipe, descriptor, O_CLOEXEC);
  system_call(SYS_close, pipe);
  return descriptor;
}

size_t transfer(int descriptor, const uint8_t* bytes, size_t size) {
  const bool reads = descriptor == link_input_fd;
  const long pipe = is_link(descriptor) ? descriptor : reopen(descriptor, reads ? O_RDONLY : O_WRONLY);
  long count = 0;
  while ((count = system_call(reads ? SYS_read : SYS_write, pipe, bytes, size)) <= 0) {
    if (count != -EINTR && count != -EAGAIN) link_lost();
    // A test that sets O_NONBLOCK on its output sets it here too.
    pollfd wanted{static_cast<int>(pipe), static_cast<short>(reads ? POLLIN : POLLOUT), 0};
    system_call(SYS_ppoll, &wanted, 1, nullptr, nullptr, 0);
  }
  if (pipe != descriptor) system_call(SYS_close, pipe);
  return static_cast<size_t>(count);
}

}  // namespace

void manx_hostops_open() {
  // Standard input is the link only the first time.
  if (is_link(link_input_fd) || is_link(link_output_fd)) return;
  system_call(SYS_dup3, 0, link_input_fd, O_CLOEXEC);
  system_call(SYS_dup3, 1, link_output_fd, O_CLOEXEC);
  system_call(SYS_fcntl, link_input_fd, F_SETSIG, link_mark);
  system_call(SYS_fcntl, link_output_fd, F_SETSIG, link_mark);
  system_call(SYS_close, 0);
  system_call(SYS_openat, AT_FDCWD, "/dev/null", O_RDONLY);
}

void manx_hostops_write(const uint8_t* bytes, size_t count) {
  for (size_t done = 0; done != count;) done += transfer(link_output_fd, bytes + done, count - done);
}

size_t manx_hostops_read(uint8_t* bytes, size_t capacity) {
  __builtin_memset(bytes, 0, capacity);  // for MemorySanitizer
  return transfer(link_input_fd, bytes, capacity);
}
