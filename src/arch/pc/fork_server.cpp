// fork_server.cpp: restarts the image without paying again for exec and dynamic linking.
//
// The fork comes before the image's static constructors, so each child has its own threads, files and
// timers, as after a reset. Once restarts are in demand, spare children wait for their turn, so that
// forking and exiting overlap with the tests.
#include <manx/arch.h>
#include <manx/fork_server.h>
#include <semaphore.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include "process.hpp"

namespace manx::arch {
namespace {

constexpr int children_when_busy = 4;

// In memory that the server and all its children share.
struct Turns {
  sem_t next;
  volatile pid_t holder;
};

thread_local Turns* turns;
thread_local bool hands_over;

void tell_runner(ManxNewsKind kind, int32_t number) {
  const ManxNews news{kind, number};
  if (write(MANX_FORK_SERVER_FD, &news, sizeof news) != sizeof news) end_process(0);
}

void wait_for_turn(pid_t server) {
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  if (getppid() != server) end_process(0);
  while (sem_wait(&turns->next) != 0) {
  }
  turns->holder = getpid();
  tell_runner(MANX_NEWS_STARTED, turns->holder);
  close(MANX_FORK_SERVER_FD);
}

// The last of the image's own code to run at exit.
__attribute__((destructor(101))) void pass_turn() {
  if (!hands_over) return;
  turns->holder = 0;
  sem_post(&turns->next);
}

}  // namespace

void serve_forks() {
  turns = static_cast<Turns*>(
      mmap(nullptr, sizeof(Turns), PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0));
  sem_init(&turns->next, 1, 1);
  const pid_t server = getpid();
  int late_status = 0;
  for (int children = 0, wanted = 1;; wanted = children_when_busy, --children) {
    for (; children < wanted; ++children) {
      const pid_t child = fork();
      if (child == 0) return wait_for_turn(server);
      if (child < 0) end_process(1);
    }
    // The child stays a zombie until the runner has answered, so the runner never signals a reused id.
    siginfo_t end{};
    if (waitid(P_ALL, 0, &end, WEXITED | WNOWAIT) != 0) end_process(1);
    const int status = end.si_code == CLD_EXITED ? end.si_status : -end.si_status;
    if (end.si_pid == turns->holder) {
      // One that went wrong after it passed its turn on is reported in place of the next clean exit.
      tell_runner(MANX_NEWS_ENDED, status != 0 ? status : late_status);
      char request = 0;
      if (read(MANX_FORK_SERVER_FD, &request, 1) != 1) end_process(0);
      turns->holder = 0;
      sem_post(&turns->next);
    } else if (status != 0 && status != -SIGKILL) {
      late_status = status;
    }
    waitpid(end.si_pid, nullptr, 0);
  }
}

}  // namespace manx::arch

void manx_arch_hand_over(bool is_sound) {
  manx::arch::hands_over = true;
  if (is_sound) manx_arch_restart();
  manx::arch::pass_turn();
  manx::arch::end_process(0);
}
