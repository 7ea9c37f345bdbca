// ram_clearing.hpp: makes the memory of a QEMU that has run a test the same as a new one's.
//
// A reset leaves the heap, the stack and .noinit as they were, so a test could pass on what another left.
// The blocks of memory that hold them are put back. If a test has changed any other, only a new QEMU will do.
#pragma once
#include <cstdint>
#include <map>
#include <optional>
#include <set>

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
  void locate(Address address, GdbStub& stub);
  [[nodiscard]] std::set<uint64_t> changed(const GuestMemory::Pages& pages) const;

  std::optional<GuestMemory> memory_;
  std::map<uint64_t, uint64_t> offsets_;  // by block: from an address of the core's to QEMU's
  std::set<uint64_t> unsteady_;           // pages that each reset fills anew, as with a random seed
  std::optional<GuestMemory::Pages> fresh_;
};

}  // namespace manx
