// process_stack.hpp: the stack of a PC test that has crashed or hung, through ptrace and libdw.
#pragma once
#include <sys/types.h>

#include "elf/debug_info.hpp"

namespace manx {

// Innermost first. With `below_signal`, it starts where a signal struck, and leaves out the handler.
// Empty if the system forbids ptrace.
std::vector<StackFrame> read_process_stack(pid_t process, pid_t thread, bool below_signal, const ElfFile& elf,
                                           DebugInfo& debug_info);

// The main thread, unless it is waiting and another is running.
pid_t busiest_thread(pid_t process);

}  // namespace manx
