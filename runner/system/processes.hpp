// processes.hpp: this process, and others that are not its own children.
#pragma once
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace manx {

using ProcessId = int;

ProcessId own_process();
ProcessId parent_process();
unsigned user_id();

// Replaces this process. If it returns, errno says why.
void exec_program(const std::string& program, std::vector<std::string> words);

void kill_process(ProcessId process);
std::optional<std::string> read_process_memory(ProcessId process, uint64_t address, size_t size);

// "SIGSEGV (Segmentation fault)"
std::string signal_name(int number);

}  // namespace manx
