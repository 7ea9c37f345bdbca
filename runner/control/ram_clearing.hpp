// ram_clearing.hpp: makes the memory of a QEMU that has run a test the same as a new one's.
//
// A reset leaves the heap, the stack and .noinit as they were, so a test could pass on what another left.
// These are cleared. If a test has changed any other memory, only a new QEMU will do.
#pragma once
#include <cstdint>
#include <optional>
#include <set>
#include <vector>

#include "control/gdb_stub.hpp"
#include "image/image.hpp"
#include "system/guest_memory.hpp"

namespace manx {

class RamClearer {
 public:
  // For a QEMU that has yet to run.
  RamClearer(const Image& image, ProcessId qemu, GdbStub& stub);

  // The core must be stopped. It is left reset. Returns false if that takes a new QEMU.
  bool clear_and_reset(GdbStub& stub) const;

 private:
  struct Range : AddressRange {
    uint64_t in_qemu = 0;  // 0 for RAM that only the core can see
  };

  [[nodiscard]] std::optional<GuestMemory::Pages> steady_pages() const;

  std::optional<GuestMemory> memory_;
  std::vector<Range> ranges_;
  std::set<uint64_t> unsteady_;  // pages that each reset fills anew, as with a random seed
  std::optional<GuestMemory::Pages> fresh_;
};

}  // namespace manx
