#include "system/processes.hpp"

#include <fmt/format.h>
#include <sys/uio.h>
#include <unistd.h>

#include <csignal>
#include <cstring>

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

}  // namespace manx
