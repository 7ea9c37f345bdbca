// fork_server.h: how the runner and a PC image agree on restarts. Both include it.
//
// The runner sets the variable and passes a socket. The image writes news there of each process that
// runs tests. After one has ended, a byte from the runner asks for the next. With the variable set to
// 0, the image just serves the link on its standard input and output.
//
// An image that finds no variable starts a runner itself, and sets the other variable to its process id.
// That runner has the socket, then the pipes for commands and for output, then the other end of the first
// pipe.
#ifndef MANX_FORK_SERVER_H
#define MANX_FORK_SERVER_H
#include <stdint.h>

#define MANX_FORK_SERVER_VARIABLE "MANX_FORK_SERVER"
#define MANX_ATTACHED_VARIABLE "MANX_ATTACHED"
#define MANX_FORK_SERVER_FD 3

// A sanitizer that printed its report and went on, or left by itself, would let a test pass. So whoever
// starts the tests puts these options in front of the user's own, which still win.
#define MANX_SANITIZER_VARIABLES "ASAN_OPTIONS", "UBSAN_OPTIONS", "TSAN_OPTIONS", "MSAN_OPTIONS"
#define MANX_SANITIZER_OPTIONS "halt_on_error=1:abort_on_error=1:"

enum ManxNewsKind {
  MANX_NEWS_STARTED,  // with its process id
  MANX_NEWS_ENDED     // with its exit status, or the negated signal that killed it
};

struct ManxNews {
  int32_t kind;
  int32_t number;
};

#endif
