// stack_copy.hpp: unwinds the piece of stack that src/heap/ledger.cpp copied when a block was allocated.
//
// The copy comes with a pc and one register, the frame's address. The call-frame information says which
// register that is, so this needs to know nothing of the processor.
#pragma once
#include <string_view>
#include <vector>

#include "elf/debug_info.hpp"

namespace manx {

// The function that called the allocator from `site`, and its callers as far as the copy reaches. Empty if
// the copy does not lead to `site`.
std::vector<StackFrame> unwind_stack_copy(std::string_view copy, Address site, const ElfFile& elf,
                                          DebugInfo& debug_info);

}  // namespace manx
