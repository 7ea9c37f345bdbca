// fork_server.h: how the runner and a PC image agree on restarts. Both include it.
//
// The runner sets the variable and passes a socket. For each child the image writes two int32_t: its
// process id, then its exit status or the negated signal that killed it. One byte asks for the next.
#ifndef MANX_FORK_SERVER_H
#define MANX_FORK_SERVER_H
#include <stdint.h>

#define MANX_FORK_SERVER_VARIABLE "MANX_FORK_SERVER"
#define MANX_FORK_SERVER_FD 3

#endif
