// stdio.cpp: hostops over a process's standard input and output.
//
// Frames share a pipe with what the test prints, which keeps the two in order. They use copies of the
// descriptors, so a test may read, redirect or close the standard ones.
#include <errno.h>
#include <fcntl.h>
#include <manx/detail/records.h>
#include <manx/port.h>
#include <sys/syscall.h>
#include <unistd.h>

__asm__(MANX_RECORD("H", "0", "0", "stdio", MANX_NO_TEXT, MANX_NO_TEXT));

namespace {

// Fixed numbers, since a test may overwrite any variable. Above 63 the kernel would grow its table.
constexpr int input = 62;
constexpr int output = 63;

// The runner has gone, so there is nobody to report an exit to.
void link_lost() { syscall(SYS_exit_group, 3); }

}  // namespace

void manx_hostops_open() {
  if (fcntl(input, F_GETFD) == FD_CLOEXEC) return;
  dup3(STDIN_FILENO, input, O_CLOEXEC);
  dup3(STDOUT_FILENO, output, O_CLOEXEC);
  close(STDIN_FILENO);
  open("/dev/null", O_RDONLY);
}

void manx_hostops_write(const uint8_t* bytes, size_t count) {
  while (count != 0) {
    const ssize_t written = write(output, bytes, count);
    if (written < 0 && errno == EINTR) continue;
    if (written < 0) link_lost();
    bytes += written;
    count -= static_cast<size_t>(written);
  }
}

size_t manx_hostops_read(uint8_t* bytes, size_t capacity) {
  for (;;) {
    const ssize_t count = read(input, bytes, capacity);
    if (count > 0) return static_cast<size_t>(count);
    if (count == 0 || errno != EINTR) link_lost();
  }
}
