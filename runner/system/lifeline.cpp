#include "system/lifeline.hpp"

#include <fcntl.h>

#include <csignal>

namespace manx {

void kill_group_at_hang_up(int read_end, ProcessId group) {
  fcntl(read_end, F_SETOWN, -group);
  fcntl(read_end, F_SETSIG, SIGKILL);
  fcntl(read_end, F_SETFL, O_ASYNC);
}

}  // namespace manx
