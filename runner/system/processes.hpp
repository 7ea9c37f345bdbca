// processes.hpp: this process, and others that are not its own children.
#pragma once
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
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

std::string login_name();
std::string host_name();

// Whether the orphans of this process's children become its own. Returns the earlier setting.
bool adopt_orphans(bool adopts);
// For a process that ChildProcess started.
void outlive_parent();
// Asks for huge pages for about so much of what is allocated next, which saves a fault for every 4 KiB.
void expect_allocations(size_t bytes);
void lower_priority();
void allow_descriptors(size_t count);
// Each that dies hands its children to this process, if it adopts orphans.
void kill_descendants();

// For work that cannot be interrupted, or may crash. `work` runs in a fork, and writes to the descriptor that
// it is given. Returns false if the fork was ended by limit_processor_time. Throws RigError.
bool run_in_fork(const std::function<void(int output)>& work,
                 const std::function<void(std::string_view)>& on_output);

// Ends the process once it has worked so much longer; 0 lifts the limit. With `last_words`, which must last,
// it prints them and exits with `status`.
void limit_processor_time(int seconds, const char* last_words = nullptr, int status = 0);

}  // namespace manx
