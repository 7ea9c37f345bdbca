#include "system/processes.hpp"
#include "support/error.hpp"
#include "system/descriptor.hpp"

#include <fmt/format.h>
#include <malloc.h>
#include <pwd.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/time.h>
#include <sys/uio.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <csignal>
#include <cstring>
#include <fstream>

namespace manx {

ProcessId own_process() { return getpid(); }
ProcessId parent_process() { return getppid(); }
unsigned user_id() { return geteuid(); }

void exec_program(const std::string& program, std::vector<std::string> words) {
  std::vector<char*> arguments;
  for (std::string& word : words) arguments.push_back(word.data());
  arguments.push_back(nullptr);
  execvp(program.c_str(), arguments.data());
}

void kill_process(ProcessId process) { kill(process, SIGKILL); }

std::optional<std::string> read_process_memory(ProcessId process, uint64_t address, size_t size) {
  std::string bytes(size, 0);
  const iovec to{bytes.data(), size};
  const iovec from{reinterpret_cast<void*>(address), size};
  if (process_vm_readv(process, &to, 1, &from, 1, 0) != static_cast<ssize_t>(size)) return std::nullopt;
  return bytes;
}

std::string signal_name(int number) {
  const char* name = sigabbrev_np(number);
  return name != nullptr ? fmt::format("SIG{} ({})", name, sigdescr_np(number)) : std::to_string(number);
}

std::string login_name() {
  const passwd* user = getpwuid(getuid());
  return user != nullptr ? user->pw_name : std::to_string(getuid());
}

std::string host_name() {
  std::array<char, 65> name{};
  gethostname(name.data(), name.size() - 1);
  return name.data();
}

bool adopt_orphans(bool adopts) {
  int did_adopt = 0;
  prctl(PR_GET_CHILD_SUBREAPER, &did_adopt);
  prctl(PR_SET_CHILD_SUBREAPER, adopts ? 1 : 0);
  return did_adopt != 0;
}

void outlive_parent() { prctl(PR_SET_PDEATHSIG, 0); }

void allow_descriptors(size_t count) {
  rlimit limit{};
  getrlimit(RLIMIT_NOFILE, &limit);
  limit.rlim_cur = std::clamp<rlim_t>(count, limit.rlim_cur, limit.rlim_max);
  setrlimit(RLIMIT_NOFILE, &limit);
}

void expect_allocations(size_t bytes) {
  constexpr size_t huge_page_bytes = 2 << 20;
  constexpr size_t max_bytes = 16 << 20;
  if (bytes < huge_page_bytes) return;
  // The block must come from the heap, and stay in it once it is freed.
  for (const int limit : {M_MMAP_THRESHOLD, M_TRIM_THRESHOLD}) mallopt(limit, 2 * max_bytes);
  bytes = std::min(bytes, max_bytes) / huge_page_bytes * huge_page_bytes;
  void* const block = aligned_alloc(huge_page_bytes, bytes);
  if (block != nullptr) madvise(block, bytes, MADV_HUGEPAGE);
  free(block);
}

void lower_priority() { [[maybe_unused]] const int level = nice(10); }

void kill_descendants() {
  for (pid_t child = 0; std::ifstream(fmt::format("/proc/self/task/{}/children", getpid())) >> child;) {
    if (kill(child, SIGKILL) != 0) return;
    waitpid(child, nullptr, 0);
  }
}

bool run_in_fork(const std::function<void(int output)>& work,
                 const std::function<void(std::string_view)>& on_output) {
  std::array<int, 2> ends{-1, -1};
  const pid_t child = pipe(ends.data()) == 0 ? fork() : -1;
  if (child == 0) {
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    const rlimit no_core{0, 0};
    setrlimit(RLIMIT_CORE, &no_core);
    work(ends[1]);
    _exit(0);
  }
  const Descriptor input(ends[0]);
  close(ends[1]);
  if (child < 0) throw RigError("cannot start a process: " + system_reason(), "");
  for (std::string bytes; read_available(input.get(), bytes); bytes.clear()) on_output(bytes);
  int status = 0;
  TEMP_FAILURE_RETRY(waitpid(child, &status, 0));
  return !WIFSIGNALED(status) || WTERMSIG(status) != SIGPROF;
}

void limit_processor_time(int seconds, const char* last_words, int status) {
  static std::atomic<const char*> message;
  static std::atomic<int> exit_status;
  if (last_words != nullptr) {
    message = last_words;
    exit_status = status;
    std::signal(SIGPROF, [](int /*signal*/) {
      write_all(stderr_fd, message.load());
      _exit(exit_status);
    });
  }
  const itimerval timer{{}, {seconds, 0}};
  setitimer(ITIMER_PROF, &timer, nullptr);
}

}  // namespace manx
