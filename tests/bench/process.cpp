#include "process.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <fmt/ranges.h>
#include <malloc.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <fstream>
#include <sstream>

#include "support/duration.hpp"
#include "system/descriptor.hpp"

namespace bench {
namespace {

// The child reads the clock, so that copying this process is not counted.
manx::Instant& shared_start() {
  static void* const page = mmap(nullptr, 4096, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
  return *static_cast<manx::Instant*>(page);
}

[[noreturn]] void exec_child(Job job, int output) {
  // Under a CI server, the runner would also write annotations.
  unsetenv("GITHUB_ACTIONS");
  for (std::string& variable : job.variables) putenv(variable.data());
  std::vector<char*> words;
  for (std::string& word : job.command) words.push_back(word.data());
  words.push_back(nullptr);
  dup2(open("/dev/null", O_RDONLY | O_CLOEXEC), STDIN_FILENO);
  dup2(output, STDOUT_FILENO);
  dup2(output, STDERR_FILENO);
  shared_start() = manx::Clock::now();
  execvp(words[0], words.data());
  perror(words[0]);
  _exit(127);
}

size_t count_marks(std::string_view text, std::string_view mark) {
  size_t count = 0;
  for (size_t at = 0; (at = text.find(mark, at)) != std::string::npos; at += mark.size()) ++count;
  return count;
}

Cost run(const Job& job, std::string& output) {
  for (const Proof& proof : job.proofs) {
    if (!proof.file.empty()) std::filesystem::remove(proof.file);
  }
  const std::shared_ptr<void> board = job.start_board ? job.start_board() : nullptr;
  const manx::Descriptor file(memfd_create("output", MFD_CLOEXEC));
  const manx::Instant& start = shared_start();
  // A child's peak memory starts from what this process holds.
  malloc_trim(0);
  const pid_t child = fork();
  if (child == 0) exec_child(job, file.get());
  int status = -1;
  rusage usage{};
  if (child > 0) wait4(child, &status, 0, &usage);
  const Cost cost{manx::to_seconds(manx::Clock::now() - start), static_cast<double>(usage.ru_maxrss) * 1024};

  output = file_text(fmt::format("/proc/self/fd/{}", file.get()));
  const auto refuse = [&](const std::string& cause) {
    throw std::runtime_error(
        fmt::format("{:.300}\n{}. Its output ends:\n{}", fmt::to_string(fmt::join(job.command, " ")), cause,
                    output.substr(output.size() - std::min<size_t>(output.size(), 2000))));
  };
  if (!WIFEXITED(status) || WEXITSTATUS(status) != job.status)
    refuse(fmt::format("did not exit with {}", job.status));
  for (const Proof& proof : job.proofs) {
    const size_t count =
        proof.file.empty() ? count_marks(output, proof.mark) : count_marks(file_text(proof.file), proof.mark);
    if (count != proof.times)
      refuse(fmt::format("gave '{}' {} times, and not {}", proof.mark, count, proof.times));
  }
  return cost;
}

}  // namespace

Cost measure(const Job& job) {
  std::string output;
  return run(job, output);
}

std::string output_of(const Words& command) {
  std::string output;
  run({command}, output);
  return output;
}

Spread spread_of(std::vector<double> values) {
  std::ranges::sort(values);
  const size_t last = values.size() - 1;
  return {values[last / 4], (values[last / 2] + values[last - last / 2]) / 2, values[last - last / 4]};
}

std::string file_text(const Path& path) {
  std::ostringstream text;
  text << std::ifstream(path, std::ios::binary).rdbuf();
  return text.str();
}

Path write_if_changed(const Path& path, std::string_view text) {
  if (std::filesystem::exists(path) && file_text(path) == text) return path;
  std::filesystem::create_directories(std::filesystem::absolute(path).parent_path());
  if (!(std::ofstream(path, std::ios::binary) << text << std::flush))
    throw std::runtime_error("cannot write " + path.string());
  return path;
}

}  // namespace bench
