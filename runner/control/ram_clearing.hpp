// ram_clearing.hpp: makes the RAM of a QEMU that has run a test as empty as a new one's.
//
// A reset leaves the heap, the stack and .noinit as they were, so a test could pass on what another left.
#pragma once
#include <vector>

#include "control/gdb_stub.hpp"
#include "image/image.hpp"
#include "system/processes.hpp"

namespace manx {

// The variables, heap and stack. In order, with those joined that touch.
std::vector<AddressRange> ram_of(const Image& image);

// The core must be stopped. It is left reset. Returns false if that takes a new QEMU.
bool clear_ram_and_reset(const std::vector<AddressRange>& ram, ProcessId qemu, GdbStub& stub);

}  // namespace manx
