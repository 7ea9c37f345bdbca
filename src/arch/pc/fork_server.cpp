// fork_server.cpp: restarts the image without paying again for exec and dynamic linking.
//
// The fork comes before the image's static constructors, so each child has its own threads, files and
// timers, as after a reset.
#include <manx/fork_server.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include "process.hpp"

namespace manx::arch {
namespace {

void tell_runner(int32_t number) {
  if (write(MANX_FORK_SERVER_FD, &number, sizeof number) != sizeof number) _exit(0);
}

}  // namespace

void serve_forks() {
  if (getenv(MANX_FORK_SERVER_VARIABLE) == nullptr) return;
  unsetenv(MANX_FORK_SERVER_VARIABLE);
  const pid_t server = getpid();
  for (char request = 0;;) {
    const pid_t child = fork();
    if (child == 0) {
      prctl(PR_SET_PDEATHSIG, SIGKILL);
      if (getppid() != server) _exit(0);
      close(MANX_FORK_SERVER_FD);
      return;
    }
    tell_runner(child);
    // The child stays a zombie until the next request, so the runner never signals a reused id.
    siginfo_t end{};
    if (child < 0 || waitid(P_PID, static_cast<id_t>(child), &end, WEXITED | WNOWAIT) != 0) break;
    tell_runner(end.si_code == CLD_EXITED ? end.si_status : -end.si_status);
    if (read(MANX_FORK_SERVER_FD, &request, 1) != 1) break;
    waitpid(child, nullptr, 0);
  }
  _exit(0);
}

}  // namespace manx::arch
