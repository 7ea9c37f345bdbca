#include "tests/support/command.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <fmt/ranges.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/wait.h>

#include <csignal>
#include <sstream>
#include <thread>

#include "tests/support/paths.hpp"

namespace tests {

Words operator+(Words first, const Words& second) {
  first.insert(first.end(), second.begin(), second.end());
  return first;
}

void exec_child(const Words& words) {
  std::vector<char*> arguments;
  for (const std::string& word : words) arguments.push_back(const_cast<char*>(word.c_str()));
  arguments.push_back(nullptr);
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  execvp(arguments[0], arguments.data());
  perror(arguments[0]);
  _exit(127);
}

Command::Command(const Words& words) : output_(memfd_create("output", MFD_CLOEXEC)) {
  fcntl(output_.get(), F_SETFL, O_APPEND);
  id_ = fork();
  if (id_ != 0) return;
  setsid();
  dup2(output_.get(), STDOUT_FILENO);
  dup2(output_.get(), STDERR_FILENO);
  exec_child(words);
}

Command::~Command() {
  if (has_ended_) return;
  signal(SIGKILL);
  waitpid(id_, nullptr, 0);
}

void Command::signal(int number) const { kill(id_, number); }

Outcome Command::wait() {
  int status = 0;
  waitpid(id_, &status, 0);
  has_ended_ = true;
  return {WIFEXITED(status) ? WEXITSTATUS(status) : -WTERMSIG(status),
          file_text(fmt::format("/proc/self/fd/{}", output_.get()))};
}

std::vector<pid_t> Command::processes(std::string_view name) const {
  std::vector<pid_t> found;
  for (const auto& entry : std::filesystem::directory_iterator("/proc")) {
    const pid_t id = atoi(entry.path().filename().c_str());
    if (id == 0 || getsid(id) != id_) continue;
    const std::string status = file_text(entry.path() / "stat");
    if (manx::contains(status, fmt::format("({}", name)) && !manx::contains(status, ") Z "))
      found.push_back(id);
  }
  return found;
}

Outcome run(const Words& words) { return Command(words).wait(); }

std::string must_run(const Words& words) {
  const Outcome outcome = run(words);
  if (outcome.status != 0) fmt::print("$ {}\n{}", fmt::join(words, " "), outcome.output);
  REQUIRE_EQ(outcome.status, 0);
  return outcome.output;
}

void wait_until(const std::function<bool()>& condition) {
  for (int tries = 0; tries < 3000; ++tries) {
    if (condition()) return;
    std::this_thread::sleep_for(std::chrono::milliseconds(10));
  }
  FAIL("what the test waited for never happened");
}

std::string squeeze(std::string_view text) {
  return fmt::format("{}", fmt::join(manx::split(text, " \t\r\n"), " "));
}

bool has(std::string_view text, std::string_view part) {
  const bool found = manx::contains(squeeze(text), squeeze(part));
  if (!found) fmt::print("no '{}' in:\n{}\n", part, text.substr(0, 4000));
  return found;
}

}  // namespace tests
