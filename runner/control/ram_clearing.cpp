#include "control/ram_clearing.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "system/files.hpp"

namespace manx {
namespace {

constexpr size_t block_bytes = 1024;
// A new QEMU is quicker than more writes.
constexpr size_t max_writes = 512;

// The answer ends like "(mps.ssram23) is 0x7f2a54000000". It gives 0 for RAM that only the core can see.
uint64_t address_in_qemu(Address address, GdbStub& stub) {
  constexpr std::string_view mark = ") is 0x";
  const std::string answer = stub.monitor_answer(fmt::format("gpa2hva {:#x}", address)).value_or("");
  uint64_t found = 0;
  if (const size_t at = answer.rfind(mark); at != std::string::npos)
    std::from_chars(answer.data() + at + mark.size(), answer.data() + answer.size(), found, 16);
  return found;
}

// QEMU agrees before it resets, and answers the next question after.
bool reset_machine(GdbStub& stub) { return stub.monitor("system_reset") && stub.ask("qC"); }

// Through the stub, so that QEMU forgets any code that it has translated from there.
bool clear_bytes(Address address, std::string_view bytes, GdbStub& stub, size_t& writes) {
  static const std::string zeros(block_bytes, 0);
  for (size_t at = 0; at < bytes.size(); at += block_bytes) {
    const std::string_view block = bytes.substr(at, block_bytes);
    if (block == std::string_view(zeros).substr(0, block.size())) continue;
    const size_t first = block.find_first_not_of('\0');
    const size_t count = block.find_last_not_of('\0') + 1 - first;
    if (++writes > max_writes ||
        !stub.write_memory(address + at + first, std::string_view(zeros).substr(0, count)))
      return false;
  }
  return true;
}

// The variables, heap and stack. In order, with those joined that touch.
std::vector<AddressRange> ram_of(const Image& image) {
  const ElfFile& elf = image.elf();
  std::vector<AddressRange> parts = elf.writable_ranges();
  const auto add = [&](std::string_view first_symbol, std::string_view end_symbol) {
    const std::optional<Address> first = elf.address_of(first_symbol);
    const std::optional<Address> end = elf.address_of(end_symbol);
    if (first && end) parts.push_back({*first, *end});
    return first && end;
  };
  add("manx_data_start", "manx_heap_end");
  if (!add("manx_stack_bottom", "manx_stack_top"))
    parts.push_back(image.processor().likely_stack(elf, std::nullopt));
  std::ranges::sort(parts, {}, &AddressRange::first);
  std::vector<AddressRange> ram;
  for (const AddressRange& part : parts) {
    if (part.end <= part.first) continue;
    if (ram.empty() || part.first > ram.back().end) ram.push_back(part);
    ram.back().end = std::max(ram.back().end, part.end);
  }
  return ram;
}

}  // namespace

RamClearer::RamClearer(const Image& image, ProcessId qemu, GdbStub& stub) {
  // Only a QEMU that answers has made its machine.
  if (!reset_machine(stub)) return;
  for (const AddressRange& range : ram_of(image)) {
    const uint64_t first = address_in_qemu(range.first, stub);
    const bool is_whole = address_in_qemu(range.end - 1, stub) == first + range.end - range.first - 1;
    ranges_.push_back({range, is_whole ? first : 0});
  }
  const std::optional<GuestMemory::Pages> before = memory_.emplace(qemu).pages();
  if (!before || !reset_machine(stub)) return;
  for (const auto& [address, bytes] : memory_->pages().value_or(GuestMemory::Pages())) {
    if (!before->contains(address) || before->at(address) != bytes) unsteady_.insert(address);
  }
  fresh_ = steady_pages();
}

std::optional<GuestMemory::Pages> RamClearer::steady_pages() const {
  std::optional<GuestMemory::Pages> pages = memory_->pages();
  if (pages) std::erase_if(*pages, [&](const auto& page) { return unsteady_.contains(page.first); });
  return pages;
}

// The first reset takes any MPU out of the way, and the second puts back what the image loads into RAM.
bool RamClearer::clear_and_reset(GdbStub& stub) const {
  if (!fresh_ || !stub.monitor("system_reset")) return false;
  const std::optional<GuestMemory::Pages> pages = memory_->pages();
  if (!pages) return false;
  size_t writes = 0;
  for (const Range& range : ranges_) {
    const uint64_t size = range.end - range.first;
    if (range.in_qemu == 0) {
      // Megabytes would take far too long in packets.
      const Descriptor copy = memory_file("");
      if (!stub.monitor(fmt::format(R"(memsave {:#x} {} "/proc/{}/fd/{}")", range.first, size, own_process(),
                                    copy.get())) ||
          !clear_bytes(range.first, read_at(copy, 0, size), stub, writes))
        return false;
      continue;
    }
    for (const auto& [address, bytes] : *pages) {
      const uint64_t first = std::max(address, range.in_qemu);
      const uint64_t end = std::min(address + bytes.size(), range.in_qemu + size);
      if (first < end &&
          !clear_bytes(range.first + first - range.in_qemu,
                       std::string_view(bytes).substr(first - address, end - first), stub, writes))
        return false;
    }
  }
  return reset_machine(stub) && steady_pages() == fresh_;
}

}  // namespace manx
