#include "control/ram_clearing.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "system/files.hpp"

namespace manx {
namespace {

// Takes an offset and a size. It gives nothing if it fails.
using RamReader = std::function<std::string(size_t, size_t)>;

// The answer ends like "(mps.ssram23) is 0x7f2a54000000". It gives 0 for RAM that only the core can see.
uint64_t address_in_qemu(Address address, GdbStub& stub) {
  constexpr std::string_view mark = ") is 0x";
  const std::string answer = stub.monitor_answer(fmt::format("gpa2hva {:#x}", address)).value_or("");
  uint64_t found = 0;
  if (const size_t at = answer.rfind(mark); at != std::string::npos)
    std::from_chars(answer.data() + at + mark.size(), answer.data() + answer.size(), found, 16);
  return found;
}

// Megabytes would take far too long in packets. QEMU's own memory is quickest, and a file always works.
RamReader reader_of(const AddressRange& range, ProcessId qemu, GdbStub& stub, const Descriptor& copy) {
  const uint64_t size = range.end - range.first;
  const uint64_t first = address_in_qemu(range.first, stub);
  if (first != 0 && address_in_qemu(range.end - 1, stub) == first + size - 1 &&
      read_process_memory(qemu, first, 1))
    return [=](size_t at, size_t count) { return read_process_memory(qemu, first + at, count).value_or(""); };
  const bool is_saved = stub.monitor(
      fmt::format(R"(memsave {:#x} {} "/proc/{}/fd/{}")", range.first, size, own_process(), copy.get()));
  return [&copy, is_saved](size_t at, size_t count) { return is_saved ? read_at(copy, at, count) : ""; };
}

bool clear_range(const AddressRange& range, ProcessId qemu, GdbStub& stub) {
  constexpr size_t block_bytes = 1024;
  constexpr size_t bytes_at_once = 64 * block_bytes;
  // A new QEMU is quicker than more writes.
  constexpr size_t max_writes = 512;
  const std::string zeros(block_bytes, 0);
  const Descriptor copy = memory_file("");
  const RamReader read = reader_of(range, qemu, stub, copy);
  size_t writes = 0;
  for (Address address = range.first; address < range.end;) {
    const std::string bytes =
        read(address - range.first, std::min<size_t>(bytes_at_once, range.end - address));
    if (bytes.empty()) return false;
    for (size_t at = 0; at < bytes.size(); at += block_bytes) {
      const std::string_view block = std::string_view(bytes).substr(at, block_bytes);
      const std::string_view cleared(zeros.data(), block.size());
      if (block != cleared && (++writes > max_writes || !stub.write_memory(address + at, cleared)))
        return false;
    }
    address += bytes.size();
  }
  return true;
}

}  // namespace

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

// The first reset takes any MPU out of the way, and the second puts back what the image loads into RAM.
bool clear_ram_and_reset(const std::vector<AddressRange>& ram, ProcessId qemu, GdbStub& stub) {
  return stub.monitor("system_reset") &&
         std::ranges::all_of(ram,
                             [&](const AddressRange& range) { return clear_range(range, qemu, stub); }) &&
         stub.monitor("system_reset");
}

}  // namespace manx
