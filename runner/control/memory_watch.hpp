// memory_watch.hpp: catches null accesses and writes to code with QEMU's watchpoints, on a core with no MPU.
//
// A board asks for it by giving manx_watched_null_bytes in its memory.ld.
#pragma once
#include <optional>
#include <string>
#include <string_view>

#include "control/gdb_stub.hpp"
#include "image/image.hpp"

namespace manx {

class MemoryWatch {
 public:
  explicit MemoryWatch(const Image& image);

  // The core is stopped for each of these.
  void arm_new_emulator(GdbStub& stub);
  void arm_after_reset(GdbStub& stub);

  [[nodiscard]] bool is_hit(std::string_view packet) const;

  // For a hit: the cause of the fault. If the access was Manx's own, it lets the core go on instead.
  std::optional<std::string> explain_hit(std::string_view packet, GdbStub& stub);

 private:
  const ElfFile& elf_;
  size_t pc_;  // its number
  Address null_bytes_;
  bool is_armed_ = false;
  bool watches_reads_ = false;
};

}  // namespace manx
