#include "control/ram_clearing.hpp"

#include <algorithm>
#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace manx {
namespace {

using Pages = GuestMemory::Pages;

// QEMU agrees before it resets, and answers the next question after.
bool reset_machine(GdbStub& stub) { return stub.monitor("system_reset") && stub.ask("qC"); }

// The ends of the variables, heap and stack, which may lie in several blocks of memory.
std::set<Address> addresses_in_ram(const Image& image) {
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
  constexpr Address step = 1024;
  std::set<Address> addresses;
  for (const AddressRange& part : parts) {
    if (part.first < part.end) addresses.insert({part.first / step * step, (part.end - 1) / step * step});
  }
  return addresses;
}

// The pages in which the two differ.
std::set<uint64_t> differences(const Pages& one, const Pages& other) {
  std::set<uint64_t> addresses;
  for (const auto& [address, bytes] : one) {
    const auto same = other.find(address);
    if (same == other.end() || same->second != bytes) addresses.insert(address);
  }
  for (const auto& [address, bytes] : other) {
    if (!one.contains(address)) addresses.insert(address);
  }
  return addresses;
}

// Through the stub, so that QEMU forgets any code that it has translated from there.
bool write_changes(Address address, std::string_view present, std::string_view wanted, GdbStub& stub) {
  constexpr size_t max_bytes = 1024;
  for (size_t first = 0; first < wanted.size(); ++first) {
    if (present[first] == wanted[first]) continue;
    size_t last = std::min(first + max_bytes, wanted.size()) - 1;
    while (present[last] == wanted[last]) --last;
    if (!stub.write_memory(address + first, wanted.substr(first, last + 1 - first))) return false;
    first = last;
  }
  return true;
}

}  // namespace

RamClearer::RamClearer(const Image& image, ProcessId qemu, GdbStub& stub) {
  // Only a QEMU that answers has made its machine.
  if (!reset_machine(stub)) return;
  const std::optional<Pages> before = memory_.emplace(qemu).pages();
  if (!before) return;
  for (const Address address : addresses_in_ram(image)) locate(address, stub);
  if (reset_machine(stub)) fresh_ = memory_->pages();
  if (fresh_) unsteady_ = differences(*before, *fresh_);
}

// QEMU's monitor cannot say where RAM is that only the core can see, but a mark there can be found.
void RamClearer::locate(Address address, GdbStub& stub) {
  constexpr std::string_view mark = "\xfe where is this\xfe";
  const std::optional<std::string> earlier = stub.read_memory(address, mark.size());
  if (!earlier || !stub.write_memory(address, mark)) return;
  for (const auto& [page, bytes] : memory_->pages().value_or(Pages())) {
    if (const size_t at = bytes.find(mark); at != std::string::npos)
      offsets_[memory_->block_of(page)] = page + at - address;
  }
  stub.write_memory(address, *earlier);
}

std::set<uint64_t> RamClearer::changed(const Pages& pages) const {
  std::set<uint64_t> addresses = differences(pages, *fresh_);
  for (const uint64_t address : unsteady_) addresses.erase(address);
  return addresses;
}

// The reset also takes any MPU out of the way.
bool RamClearer::clear_and_reset(GdbStub& stub) const {
  // A new QEMU is quicker than more.
  constexpr size_t max_pages = 128;
  if (!fresh_ || !reset_machine(stub)) return false;
  const std::optional<Pages> pages = memory_->pages();
  if (!pages) return false;
  const std::set<uint64_t> addresses = changed(*pages);
  if (addresses.size() > max_pages) return false;
  const std::string zeros(GuestMemory::page_bytes(), 0);
  const auto page_of = [&](const Pages& all, uint64_t address) {
    const auto found = all.find(address);
    return std::string_view(found == all.end() ? zeros : found->second);
  };
  for (const uint64_t address : addresses) {
    const auto offset = offsets_.find(memory_->block_of(address));
    if (offset == offsets_.end() ||
        !write_changes(address - offset->second, page_of(*pages, address), page_of(*fresh_, address), stub))
      return false;
  }
  const std::optional<Pages> cleared = memory_->pages();
  return cleared && changed(*cleared).empty();
}

}  // namespace manx
