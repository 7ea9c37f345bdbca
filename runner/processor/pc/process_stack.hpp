// process_stack.hpp: the stack of a PC test that has crashed or hung, through ptrace and libdw.
#pragma once
#include "processor/processor.hpp"

namespace manx {

// Innermost first. With `below_signal`, it starts where a signal struck, and leaves out the handler.
// Empty if the system forbids ptrace.
std::vector<StackFrame> read_process_stack(ProcessId process, ProcessId thread, bool below_signal,
                                           const ElfFile& elf, DebugInfo& debug_info);

// The main thread, unless it is waiting and another is running.
ProcessId busiest_thread(ProcessId process);

}  // namespace manx
