// guest_memory.hpp: reads the memory that a QEMU has given to its machine, but only the pages in use.
//
// A machine may have gigabytes, of which a test touches a few pages. The rest are zero.
#pragma once
#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "system/descriptor.hpp"
#include "system/processes.hpp"

namespace manx {

class GuestMemory {
 public:
  // Those that are not all zero, by their address in QEMU.
  using Pages = std::map<uint64_t, std::string>;

  explicit GuestMemory(ProcessId qemu);

  // Nothing if the system does not show them.
  [[nodiscard]] std::optional<Pages> pages() const;
  static size_t page_bytes();
  // The first address of the block of memory that has this page.
  [[nodiscard]] uint64_t block_of(uint64_t page) const;

 private:
  ProcessId qemu_;
  Descriptor page_table_;
  std::vector<std::pair<uint64_t, uint64_t>> blocks_;  // the first address, and the end
};

// While it lives, a new child gets no huge pages, each of which would count as in use as a whole.
class SmallPages {
 public:
  SmallPages();
  SmallPages(const SmallPages&) = delete;
  ~SmallPages();
};

}  // namespace manx
