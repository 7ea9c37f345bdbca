// reload.cpp: restarts the image under a debugger, which follows an exec but would stop at an exit.
#include <fcntl.h>
#include <manx/arch.h>
#include <manx/fork_server.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/syscall.h>
#include <sys/time.h>
#include <unistd.h>

namespace {

// The test may have closed or redirected it.
void reopen_stream(int stream, const char* variable, int mode) {
  const long opened = syscall(SYS_openat, AT_FDCWD, getenv(variable), mode);
  if (opened == stream) return;
  syscall(SYS_dup3, opened, stream, 0);
  syscall(SYS_close, opened);
}

// Timers and the signal mask would outlast the exec.
[[noreturn]] void reload_image() {
  const itimerval never{};
  constexpr int timers[] = {ITIMER_REAL, ITIMER_VIRTUAL, ITIMER_PROF};
  for (const int timer : timers) syscall(SYS_setitimer, timer, &never, nullptr);
  reopen_stream(STDIN_FILENO, MANX_RELOAD_INPUT_VARIABLE, O_RDONLY);
  reopen_stream(STDOUT_FILENO, MANX_RELOAD_OUTPUT_VARIABLE, O_WRONLY);
  reopen_stream(STDERR_FILENO, MANX_RELOAD_OUTPUT_VARIABLE, O_WRONLY);
  syscall(SYS_chdir, getenv(MANX_RELOAD_FOLDER_VARIABLE));
  const uint64_t no_signals = 0;
  syscall(SYS_rt_sigprocmask, SIG_SETMASK, &no_signals, nullptr, sizeof no_signals);

  // The image took its role out of the environment when it started.
  size_t count = 1;
  while (__environ[count - 1] != nullptr) ++count;
  auto** environment = static_cast<const char**>(__builtin_alloca((count + 1) * sizeof(char*)));
  environment[0] = MANX_FORK_SERVER_VARIABLE "=0";
  __builtin_memcpy(environment + 1, __environ, count * sizeof(char*));
  const char* const arguments[] = {"/proc/self/exe", nullptr};
  syscall(SYS_execve, arguments[0], arguments, environment);
  manx_arch_restart();
}

}  // namespace

void manx_arch_replace_process(uintptr_t how, unsigned state) {
  if (how == MANX_RESTART_RELOAD) reload_image();
  if (state != MANX_FRAME_HALTED) manx_arch_hand_over(state == MANX_FRAME_IDLE || state == MANX_FRAME_ENDED);
}
