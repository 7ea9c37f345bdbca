// reload.cpp: restarts the image under a debugger, which follows an exec but would stop at an exit.
#include <manx/arch.h>
#include <manx/fork_server.h>
#include <stdlib.h>
#include <sys/time.h>
#include <unistd.h>

#include "system.hpp"

namespace manx::arch {
namespace {

// The test may have closed or redirected it.
void reopen_stream(int stream, const char* variable, int mode) {
  const long opened = system_call(SYS_openat, AT_FDCWD, getenv(variable), mode);
  if (opened == stream) return;
  system_call(SYS_dup3, opened, stream, 0);
  system_call(SYS_close, opened);
}

// Timers and the signal mask would outlast the exec.
[[noreturn]] void reload_image() {
  const itimerval never{};
  constexpr int timers[] = {ITIMER_REAL, ITIMER_VIRTUAL, ITIMER_PROF};
  for (const int timer : timers) system_call(SYS_setitimer, timer, &never, nullptr);
  reopen_stream(STDIN_FILENO, MANX_RELOAD_INPUT_VARIABLE, O_RDONLY);
  reopen_stream(STDOUT_FILENO, MANX_RELOAD_OUTPUT_VARIABLE, O_WRONLY);
  reopen_stream(STDERR_FILENO, MANX_RELOAD_OUTPUT_VARIABLE, O_WRONLY);
  system_call(SYS_chdir, getenv(MANX_RELOAD_FOLDER_VARIABLE));
  mask_signals(SIG_SETMASK, 0);

  // The image took its role out of the environment when it started.
  size_t count = 1;
  while (__environ[count - 1] != nullptr) ++count;
  auto** environment = static_cast<const char**>(__builtin_alloca((count + 1) * sizeof(char*)));
  environment[0] = MANX_FORK_SERVER_VARIABLE "=0";
  __builtin_memcpy(environment + 1, __environ, count * sizeof(char*));
  const char* const arguments[] = {"/proc/self/exe", nullptr};
  system_call(SYS_execve, arguments[0], arguments, environment);
  manx_arch_restart();
}

}  // namespace
}  // namespace manx::arch

void manx_arch_replace_process(uintptr_t how, unsigned state) {
  if (how == MANX_RESTART_RELOAD) manx::arch::reload_image();
  if (state != MANX_FRAME_HALTED) manx_arch_hand_over(state == MANX_FRAME_IDLE || state == MANX_FRAME_ENDED);
}
