#include "system/child_process.hpp"

#include <fcntl.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/wait.h>

#include <unistd.h>
#include <algorithm>
#include <array>
#include <csignal>
#include <system_error>
#include <thread>

namespace manx {
namespace {

// Above every number that a child is given, so that placing one never overwrites another.
constexpr int first_spare_descriptor = 10;

Pipe make_pipe(int made, const std::array<int, 2>& ends, size_t ours) {
  if (made != 0) throw std::system_error(errno, std::generic_category());
  const Descriptor low(ends[1 - ours]);
  fcntl(ends[ours], F_SETFL, O_NONBLOCK);
  return {Descriptor(ends[ours]), Descriptor(fcntl(low.get(), F_DUPFD_CLOEXEC, first_spare_descriptor))};
}

std::vector<char*> pointers_to(const std::vector<std::string>& strings) {
  std::vector<char*> pointers;
  pointers.reserve(strings.size() + 1);
  for (const std::string& text : strings) pointers.push_back(const_cast<char*>(text.c_str()));
  return pointers;
}

std::vector<char*> environment_with(const std::vector<std::string>& variables) {
  std::vector<char*> environment = pointers_to(variables);
  for (char** entry = environ; *entry != nullptr; ++entry) {
    const auto replaces = [&](const std::string& variable) {
      return std::string_view(*entry).starts_with(variable.substr(0, variable.find('=') + 1));
    };
    if (std::ranges::none_of(variables, replaces)) environment.push_back(*entry);
  }
  environment.push_back(nullptr);
  return environment;
}

void kill_own_group_at_hang_up(int read_end) {
  fcntl(read_end, F_SETOWN, -getpid());
  fcntl(read_end, F_SETSIG, SIGKILL);
  fcntl(read_end, F_SETFL, O_ASYNC);
}

// Runs in the child of a vfork, so it makes system calls only. Returns errno.
int exec_child(char* const* arguments, char* const* environment, const std::vector<int>& descriptors,
               pid_t parent, ChildProcess::Group group, const char* folder) {
  if (group != ChildProcess::Group::shared) setpgid(0, 0);
  // The runner could be killed before it did this itself, and the child might have children by then.
  if (group == ChildProcess::Group::own_with_lifeline) kill_own_group_at_hang_up(descriptors.back());
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  if (getppid() != parent) return ESRCH;
  if (*folder != 0 && chdir(folder) != 0) return errno;
  const rlimit no_core_files{0, 0};
  setrlimit(RLIMIT_CORE, &no_core_files);
  for (size_t number = 0; number < descriptors.size(); ++number)
    dup2(descriptors[number], static_cast<int>(number));
  for (const int number : {SIGINT, SIGTERM, SIGHUP, SIGPIPE, SIGXFSZ}) signal(number, SIG_DFL);
  execvpe(arguments[0], arguments, environment);
  return errno;
}

}  // namespace

Pipe Pipe::to_child() {
  std::array<int, 2> ends{};
  return make_pipe(pipe2(ends.data(), O_CLOEXEC), ends, 1);
}

Pipe Pipe::from_child() {
  std::array<int, 2> ends{};
  return make_pipe(pipe2(ends.data(), O_CLOEXEC), ends, 0);
}

Pipe Pipe::both_ways() {
  std::array<int, 2> ends{};
  return make_pipe(socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()), ends, 0);
}

ChildProcess::ChildProcess(const std::vector<std::string>& command, const std::vector<int>& descriptors,
                           const std::vector<std::string>& variables, Group group, const std::string& folder)
    : group_(group) {
  std::vector<char*> arguments = pointers_to(command);
  arguments.push_back(nullptr);
  const std::vector<char*> environment = environment_with(variables);
  const pid_t parent = getpid();
  volatile int error = 0;
  // fork would copy the page tables of a runner that holds a large plan.
  const pid_t id = vfork();  // NOLINT(bugprone-unsafe-functions)
  if (id == 0) {
    error = exec_child(arguments.data(), environment.data(), descriptors, parent, group, folder.c_str());
    _exit(127);
  }
  id_ = id;
  if (id < 0) error = errno;
  if (error == 0) return;
  stop();
  throw std::system_error(error, std::generic_category());
}

int ChildProcess::wait() const {
  siginfo_t end{};
  while (waitid(P_PID, static_cast<id_t>(id_), &end, WEXITED | WNOWAIT) != 0 && errno == EINTR) {
  }
  return end.si_code == CLD_EXITED ? end.si_status : -end.si_status;
}

bool ChildProcess::has_ended(Instant deadline) const {
  for (;; std::this_thread::sleep_for(std::chrono::milliseconds(2))) {
    siginfo_t end{};
    if (waitid(P_PID, static_cast<id_t>(id_), &end, WEXITED | WNOWAIT | WNOHANG) != 0 || end.si_pid != 0)
      return true;
    if (Clock::now() >= deadline) return false;
  }
}

void ChildProcess::ask_to_end() const {
  if (id_ > 0) kill(id_, SIGTERM);
  std::ignore = has_ended(Clock::now() + std::chrono::seconds(2));
}

int ChildProcess::stop() {
  if (id_ <= 0) return status_;
  const pid_t members = group_ == Group::shared ? id_ : -id_;
  kill(members, SIGKILL);
  status_ = wait();
  // The runner adopts orphans, so this also waits for the child's own children.
  while (waitpid(members, nullptr, __WALL) > 0 || errno == EINTR) {
  }
  id_ = -1;
  return status_;
}

}  // namespace manx
