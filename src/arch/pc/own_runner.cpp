// own_runner.cpp: runs the tests of an image that was started by hand, or by a debugger.
//
// A relay process is the runner's parent, since a test may wait for all its own children. Under a debugger
// the tests stay in the first process, where the breakpoints are, and the relay passes the exit code to it.
// Otherwise the first process is the relay, so that not even a test that calls exec chooses the exit code.
//
// A restart is an exec of this program. A thread waits to do that, since the test may be hung. The C library
// does not know that thread, so it only calls the kernel. It has its own descriptors, which no test can
// close.
#include <manx/arch.h>
#include <manx/fork_server.h>
#include <poll.h>
#include <sched.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/time.h>
#include <sys/wait.h>

#include "process.hpp"

#ifndef MANX_RUNNER
#define MANX_RUNNER "manx"
#endif

extern "C" int __clone(int (*function)(void*), void* stack, int flags, void* data, ...);

// Null unless a sanitizer is linked.
extern "C" __attribute__((weak)) void __sanitizer_set_death_callback(void (*callback)());

namespace manx::arch {
namespace {

// They outlast an exec, and stand just below the link's.
enum { exit_fd = 56, spare_fd = 57, commands_fd = 59, output_fd = 60, control_fd = 61 };
constexpr char runner_variable[] = "MANX_OWN_RUNNER";
constexpr int rig_failed = 3;
// On the control socket, the relay sends this and the exit code. Any other byte is the runner's request.
constexpr uint8_t runner_has_ended = 'x';
constexpr size_t max_path_bytes = 4096;

struct Session {
  char program[max_path_bytes];
  char** words;
  char folder[max_path_bytes];
  char** environment;
  Shared* memory;
  int test_process;
  int relay;
  Baton started;
  Baton finished;
  volatile int exit_code;
  alignas(16) char stack[65536];
};

thread_local Session* own_session;
bool has_own_runner;

// The firmware's malloc may not work yet.
template <class T>
T* allocate(size_t count) {
  void* memory = map_memory(count * sizeof(T));
  if (memory == nullptr) end_process(rig_failed);
  return static_cast<T*>(memory);
}

// A copy of a list that ends with null, with `room` empty places in front.
char** copy_of(char* const* list, size_t room) {
  size_t count = 0;
  while (list[count] != nullptr) ++count;
  char** copy = allocate<char*>(room + count + 1);
  memcpy(copy + room, list, count * sizeof *list);
  return copy;
}

char** with_variable(char* const* environment, const char* name, const char* value, const char* more = "") {
  char* variable = allocate<char>(strlen(name) + strlen(value) + strlen(more) + 2);
  size_t size = 0;
  const char* const parts[] = {name, "=", value, more};
  for (const char* part : parts) {
    while (*part != 0) variable[size++] = *part++;
  }
  char** copy = copy_of(environment, 1);
  char** next = copy;
  *next++ = variable;
  for (; *environment != nullptr; ++environment) {
    if (strncmp(*environment, variable, strlen(name) + 1) != 0) *next++ = *environment;
  }
  *next = nullptr;
  return copy;
}

void copy_descriptor(long from, int to) { system_call(SYS_dup3, from, to, 0); }

void execute_from_path(char** words, char** environment) {
  const char* folders = variable_in(environment, "PATH");
  for (const char* next = folders != nullptr ? folders : "/bin:/usr/bin";; ++next) {
    const size_t length = strcspn(next, ":");
    char* path = allocate<char>(length + sizeof "/manx");
    memcpy(path, next, length);
    memcpy(path + length, "/manx", sizeof "/manx");
    words[0] = length != 0 ? path : path + 1;
    system_call(SYS_execve, words[0], words, environment);
    next += length;
    if (*next == 0) return;
  }
}

[[noreturn]] void exec_runner(Session& session, int commands, int output, int control) {
  long ends[] = {control, commands, output, commands_fd};
  for (long& end : ends) end = system_call(SYS_fcntl, end, F_DUPFD_CLOEXEC, 10);
  int number = MANX_FORK_SERVER_FD;
  for (const long end : ends) copy_descriptor(end, number++);
  for (number = commands_fd; number <= control_fd; ++number) system_call(SYS_close, number);

  char** environment =
      with_variable(session.environment, MANX_ATTACHED_VARIABLE, (Text() << session.test_process).c_str());
  char** words = copy_of(session.words, 2);
  words[0] = const_cast<char*>(MANX_RUNNER);
  words[1] = const_cast<char*>("run");
  if (strchr(words[2], '/') == nullptr) words[2] = session.program;
  if (strchr(words[0], '/') != nullptr) system_call(SYS_execve, words[0], words, environment);
  execute_from_path(words, environment);
  constexpr char message[] =
      "error: these tests need the manx program, which was not found\n  next: put it on PATH, or run: manx "
      "run IMAGE\n";
  system_call(SYS_write, 2, message, sizeof message - 1);
  end_process(rig_failed);
}

long fork_or_fail() {
  const long child = system_call(SYS_clone, SIGCHLD);
  if (child < 0) end_process(rig_failed);
  return child;
}

// Runs the runner, and returns its exit code once that has been passed on.
int relay_exit_code(Session& session, int commands, int output, int control) {
  const int relay = process_id();
  system_call(SYS_write, control, &relay, sizeof relay);
  const long runner = fork_or_fail();
  if (runner == 0) exec_runner(session, commands, output, control);
  mask_signals(SIG_BLOCK, signal_bit(SIGINT) | signal_bit(SIGPIPE));
  system_call(SYS_close, control_fd);
  int status = 0;
  const bool has_exited = system_call(SYS_wait4, runner, &status, 0, nullptr) > 0 && WIFEXITED(status);
  const uint8_t message[] = {runner_has_ended,
                             static_cast<uint8_t>(has_exited ? WEXITSTATUS(status) : rig_failed)};
  system_call(SYS_write, control, message, sizeof message);
  system_call(SYS_close, control);
  return message[1];
}

// After a good run, the last exit handlers or a tool such as Valgrind may still find fault.
[[noreturn]] void exit_after_tests(int test_process, int exit_code) {
  int status = 0;
  // After a bad one, a program that a test has executed may never end. It dies with this process.
  const long end = monotonic_microseconds() + 2'000'000;
  while (system_call(SYS_wait4, test_process, &status, exit_code != 0 ? WNOHANG : 0, nullptr) == 0 &&
         monotonic_microseconds() < end) {
    sleep_microseconds(500);
  }
  end_process(exit_code != 0 ? exit_code : WIFEXITED(status) ? WEXITSTATUS(status) : rig_failed);
}

void start_runner(Session& session) {
  int commands[2]{};
  int output[2]{};
  int control[2]{};
  if (system_call(SYS_pipe2, commands, O_CLOEXEC) != 0 || system_call(SYS_pipe2, output, O_CLOEXEC) != 0 ||
      system_call(SYS_socketpair, AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, control) != 0) {
    end_process(rig_failed);
  }
  copy_descriptor(commands[0], commands_fd);
  copy_descriptor(output[1], output_fd);
  copy_descriptor(control[0], control_fd);
  system_call(SYS_close, control[0]);
  if (is_traced()) {
    const long child = fork_or_fail();
    if (child == 0 && fork_or_fail() == 0) relay_exit_code(session, commands[1], output[0], control[1]);
    if (child == 0) end_process(0);
    system_call(SYS_wait4, child, nullptr, 0, nullptr);
  } else if (const long child = fork_or_fail(); child != 0) {
    session.test_process = static_cast<int>(child);
    exit_after_tests(session.test_process, relay_exit_code(session, commands[1], output[0], control[1]));
  }
  // The other ends of the pipes stay open here too. So only the control socket tells that the runner has
  // gone.
  copy_descriptor(commands[1], spare_fd);
  copy_descriptor(output[0], spare_fd + 1);
  system_call(SYS_close, control[1]);
  if (system_call(SYS_read, control_fd, &session.relay, sizeof session.relay) != sizeof session.relay)
    end_process(rig_failed);
  session.environment = with_variable(session.environment, runner_variable,
                                      (Text() << process_id() << " " << session.relay).c_str());
}

// A sanitizer reads its options only as the program starts.
void restart_with_sanitizer_options(const Session& session) {
  char** environment = session.environment;
  const char* const names[] = {MANX_SANITIZER_VARIABLES};
  for (const char* name : names) {
    const char* own = variable_in(environment, name);
    environment = with_variable(environment, name, MANX_SANITIZER_OPTIONS, own != nullptr ? own : "");
  }
  system_call(SYS_execve, session.program, session.words, environment);
}

// Undoes what a test may have done that an exec keeps. It comes after the exec, since until then the test may
// still be running, and need its handlers.
void reset_signals() {
  const itimerval off{};
  for (int timer = ITIMER_REAL; timer <= ITIMER_PROF; ++timer)
    system_call(SYS_setitimer, timer, &off, nullptr);
  for (int number = 1; number < NSIG; ++number) {
    // Ignoring a signal also drops it if it is pending.
    set_disposition(number, SIG_IGN);
    set_disposition(number, SIG_DFL);
  }
  mask_signals(SIG_SETMASK, 0);
}

[[noreturn]] MANX_UNSANITIZED void start_afresh(const Session& session) {
  session.memory->holder = 0;
  for (int number = 3; number < spare_fd; ++number) system_call(SYS_fcntl, number, F_SETFD, FD_CLOEXEC);
  for (int number = spare_fd; number <= control_fd; ++number) system_call(SYS_fcntl, number, F_SETFD, 0);
  if (system_call(SYS_chdir, session.folder) == 0)
    system_call(SYS_execve, session.program, session.words, session.environment);
  end_process(rig_failed);
}

MANX_UNSANITIZED void tell_own_runner(ManxNewsKind kind, int32_t number) {
  const ManxNews news{kind, number};
  system_call(SYS_sendto, control_fd, &news, sizeof news, MSG_NOSIGNAL, nullptr, 0);
}

// Before Linux 5.9 the thread goes on sharing them.
MANX_UNSANITIZED void take_own_descriptors() {
  constexpr long close_range_call = 436;
  constexpr unsigned unshare_first = 2;
  system_call(close_range_call, ~0U, ~0U, unshare_first);
}

MANX_UNSANITIZED int obey_runner(void* data) {
  Session& session = *static_cast<Session*>(data);
  take_own_descriptors();
  session.started.give();
  pollfd requests[] = {{control_fd, POLLIN, 0}, {exit_fd, POLLIN, 0}};
  while (system_call(SYS_ppoll, requests, 2, nullptr, nullptr, 0) < 0) {
  }
  const bool is_exiting = (requests[1].revents & POLLIN) != 0;
  if (is_exiting) tell_own_runner(MANX_NEWS_ENDED, 0);
  uint8_t byte = 0;
  if (system_call(SYS_read, control_fd, &byte, 1) == 1 && byte != runner_has_ended) start_afresh(session);
  session.exit_code = system_call(SYS_read, control_fd, &byte, 1) == 1 ? byte : rig_failed;
  system_call(SYS_read, control_fd, &byte, 1);  // returns when the relay has finished
  if (!is_exiting) end_process(session.exit_code);
  session.finished.give();
  return 0;
}

void start_obeying(Session& session) {
  // A byte in this pipe says that the process is exiting. Both ends stay open.
  int ends[2]{};
  if (system_call(SYS_pipe2, ends, O_CLOEXEC) != 0) end_process(rig_failed);
  system_call(SYS_dup3, ends[0], exit_fd, O_CLOEXEC);
  system_call(SYS_close, ends[0]);

  const Signals earlier = mask_signals(SIG_BLOCK, ~Signals{0});
  const int thread = __clone(obey_runner, session.stack + sizeof session.stack,
                             CLONE_VM | CLONE_FS | CLONE_FILES | CLONE_SIGHAND | CLONE_THREAD, &session);
  if (thread < 0) end_process(rig_failed);
  mask_signals(SIG_SETMASK, earlier);
  session.started.take();
  set_link_keeper(thread);
  // If a test calls exec, the runner then sees the socket close.
  for (int number = spare_fd; number <= control_fd; ++number)
    system_call(SYS_fcntl, number, F_SETFD, FD_CLOEXEC);
}

// Ctrl-C is for the runner, which ends the run in good order.
void leave_to_runner(int /*number*/) {}

}  // namespace

void start_own_runner(char** words, char** environment, Shared& memory) {
  own_session = allocate<Session>(1);
  has_own_runner = true;
  Session& session = *own_session;
  session.words = words;
  session.environment = copy_of(environment, 0);
  session.memory = &memory;
  session.test_process = process_id();
  if (system_call(SYS_readlinkat, AT_FDCWD, "/proc/self/exe", session.program, max_path_bytes - 1) < 0 ||
      system_call(SYS_getcwd, session.folder, max_path_bytes) < 0) {
    end_process(rig_failed);
  }
  // After a restart the variable has this process's id, and then the relay's.
  const Text own_id = Text() << process_id() << " ";
  const char* known = variable_in(environment, runner_variable);
  if (known != nullptr && strncmp(known, own_id.c_str(), strlen(own_id.c_str())) == 0) {
    for (known += strlen(own_id.c_str()); *known != 0; ++known)
      session.relay = session.relay * 10 + (*known - '0');
    reset_signals();
    // Children outlast the exec, and a later test's wait would take one of them for its own.
    while (system_call(SYS_wait4, -1, nullptr, WNOHANG, nullptr) > 0) {
    }
  } else {
    start_runner(session);
    if (__sanitizer_set_death_callback != nullptr) restart_with_sanitizer_options(session);
  }
  if (system_call(SYS_getppid) == session.relay) system_call(SYS_prctl, PR_SET_PDEATHSIG, SIGKILL);
  system_call(SYS_prctl, PR_SET_PTRACER, session.relay);
  struct sigaction interruption{};
  interruption.sa_handler = leave_to_runner;
  interruption.sa_flags = SA_RESTART;
  __sigaction(SIGINT, &interruption, nullptr);
  copy_descriptor(commands_fd, 0);
  copy_descriptor(output_fd, 1);
  copy_descriptor(output_fd, 2);
  manx_core_print(nullptr, 0);
  start_obeying(session);
  tell_own_runner(MANX_NEWS_STARTED, process_id());
}

void wait_for_own_restart() {
  while (has_own_runner) sleep_microseconds(100'000);
}

void exit_with_own_runner() {
  if (own_session == nullptr) return;
  system_call(SYS_write, open_pipe_of(link_keeper(), exit_fd, O_WRONLY), "x", 1);
  own_session->finished.take();
  // glibc goes on with the handlers that are left, and takes the new status.
  exit(own_session->exit_code);
}

}  // namespace manx::arch
