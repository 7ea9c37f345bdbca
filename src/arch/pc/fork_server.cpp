// fork_server.cpp: restarts the image without paying again for exec and dynamic linking.
//
// The fork comes before the image's static constructors, so each child has its own threads, files and
// timers, as after a reset. Once restarts are in demand, spare children wait for their turn, so that
// forking and exiting overlap with the tests.
#include <manx/arch.h>
#include <manx/fork_server.h>
#include <signal.h>
#include <sys/prctl.h>
#include <sys/wait.h>

#include "process.hpp"

extern "C" int __fork();
// Null unless a sanitizer must hear of each fork.
extern "C" __attribute__((weak)) int __interceptor_fork();

namespace manx::arch {
namespace {

constexpr int children_when_busy = 4;

thread_local Shared* turns;
thread_local bool hands_over;

void tell_runner(ManxNewsKind kind, int32_t number) {
  const ManxNews news{kind, number};
  if (system_call(SYS_write, MANX_FORK_SERVER_FD, &news, sizeof news) != sizeof news) end_process(0);
}

void wait_for_turn(int server) {
  system_call(SYS_prctl, PR_SET_PDEATHSIG, SIGKILL);
  if (system_call(SYS_getppid) != server) end_process(0);
  turns->turn.take();
  turns->holder = process_id();
  tell_runner(MANX_NEWS_STARTED, turns->holder);
  system_call(SYS_close, MANX_FORK_SERVER_FD);
}

void free_turn() {
  turns->holder = 0;
  turns->turn.give();
}

// The last of the image's own code to run at exit.
__attribute__((destructor(101))) void pass_turn() {
  if (hands_over) free_turn();
}

}  // namespace

void serve_forks(Shared& memory) {
  turns = &memory;
  free_turn();
  const int server = process_id();
  set_link_keeper(server);
  // A test may signal its whole process group.
  const Signals usual_mask = mask_signals(SIG_BLOCK, all_signals);
  int late_status = 0;
  // The first restart may only follow a listing of the tests.
  for (int children = 0, wanted = 1, next = 1;; wanted = next, next = children_when_busy, --children) {
    for (; children < wanted; ++children) {
      const int child = __interceptor_fork != nullptr ? __interceptor_fork() : __fork();
      if (child < 0) end_process(1);
      if (child != 0) continue;
      mask_signals(SIG_SETMASK, usual_mask);
      return wait_for_turn(server);
    }
    // The child stays a zombie until the runner has answered, so the runner never signals a reused id.
    siginfo_t end{};
    if (system_call(SYS_waitid, P_ALL, 0, &end, WEXITED | WNOWAIT, nullptr) != 0) end_process(1);
    const int status = end.si_code == CLD_EXITED ? end.si_status : -end.si_status;
    if (end.si_pid == turns->holder) {
      turns->holder = 0;
      // One that went wrong after it passed its turn on is reported in place of the next clean exit.
      tell_runner(MANX_NEWS_ENDED, status != 0 ? status : late_status);
      char request = 0;
      if (system_call(SYS_read, MANX_FORK_SERVER_FD, &request, 1) != 1) end_process(0);
      free_turn();
    } else if (status != 0 && status != -SIGKILL) {
      late_status = status;
    }
    system_call(SYS_wait4, end.si_pid, nullptr, 0, nullptr);
  }
}

}  // namespace manx::arch

void manx_arch_hand_over(bool is_sound) {
  manx::arch::hands_over = true;
  if (is_sound) manx_arch_restart();
  manx::arch::pass_turn();
  manx::arch::end_process(0);
}
