#include "control/memory_watch.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "support/text.hpp"

namespace manx {

MemoryWatch::MemoryWatch(const Image& image)
    : elf_(image.elf()),
      pc_(image.processor().pc),
      null_bytes_(elf_.address_of("manx_watched_null_bytes").value_or(0)) {}

void MemoryWatch::arm_new_emulator(GdbStub& stub) {
  // A QEMU that has refused its options is explained later, with its own words.
  is_armed_ = null_bytes_ != 0 && stub.ask(fmt::format("Z2,0,{:x}", null_bytes_)) == "OK";
  if (!is_armed_) return;
  for (const Segment& segment : elf_.constant_segments()) {
    const Address first = std::max(segment.address, null_bytes_);
    const Address end = segment.address + segment.bytes.size();
    if (first < end) stub.ask(fmt::format("Z2,{:x},{:x}", first, end - first));
  }
  watches_reads_ = false;
  arm_after_reset(stub);
}

void MemoryWatch::arm_after_reset(GdbStub& stub) {
  if (is_armed_ && !std::exchange(watches_reads_, true)) stub.ask(fmt::format("Z3,0,{:x}", null_bytes_));
}

bool MemoryWatch::is_hit(std::string_view packet) const {
  return is_armed_ && packet.starts_with("T05") && contains(packet, "watch:");
}

// The packet ends like "rwatch:0;", with the start of the watched range and not the address that was used.
std::optional<std::string> MemoryWatch::explain_hit(std::string_view packet, GdbStub& stub) {
  const bool is_read = contains(packet, "rwatch:");
  const Symbol* function = elf_.function_at(stub.read_register(pc_));
  // The fault handler takes the top of the stack from the vector table.
  if (is_read && function != nullptr && function->name == "manx_arch_halt") {
    watches_reads_ = false;
    stub.ask(fmt::format("z3,0,{:x}", null_bytes_));
    stub.send("c");
    return std::nullopt;
  }
  const std::string_view start = packet.substr(packet.rfind(':') + 1);
  if (start.find_first_not_of("0;") != npos) return "bad memory access: a write to code or constants";
  return fmt::format("bad memory access: a {} through a null pointer", is_read ? "read" : "write");
}

}  // namespace manx
