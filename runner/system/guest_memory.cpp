#include "system/guest_memory.hpp"

#include <fmt/format.h>
#include <sys/prctl.h>
#include <unistd.h>

#include <algorithm>
#include <charconv>
#include <fstream>
#include <span>

#include "support/text.hpp"
#include "system/files.hpp"

namespace manx {

// QEMU keeps each block of guest memory, and nothing else, from a fork. The flag "dc" shows that.
GuestMemory::GuestMemory(ProcessId qemu)
    : qemu_(qemu), page_table_(open_to_read(fmt::format("/proc/{}/pagemap", qemu))) {
  std::ifstream mappings(fmt::format("/proc/{}/smaps", qemu));
  std::pair<uint64_t, uint64_t> latest;
  for (std::string line; std::getline(mappings, line);) {
    const char* const end = line.data() + line.size();
    uint64_t first = 0;
    if (const char* next = std::from_chars(line.data(), end, first, 16).ptr; *next == '-') {
      latest.first = first;
      std::from_chars(next + 1, end, latest.second, 16);
    } else if (line.starts_with("VmFlags:") && contains(line, " dc")) {
      blocks_.push_back(latest);
    }
  }
}

std::optional<GuestMemory::Pages> GuestMemory::pages() const {
  constexpr uint64_t present_or_swapped = uint64_t{3} << 62;
  constexpr uint64_t max_entries = 8192;
  const size_t page_bytes = GuestMemory::page_bytes();
  if (blocks_.empty()) return std::nullopt;
  const std::string zeros(page_bytes, 0);
  std::vector<uint64_t> table(max_entries);
  Pages pages;
  for (const auto& [first, end] : blocks_) {
    for (uint64_t page = first / page_bytes; page < end / page_bytes;) {
      const std::span entries(table.data(), std::min(max_entries, end / page_bytes - page));
      if (pread(page_table_.get(), entries.data(), entries.size_bytes(),
                static_cast<off_t>(page * sizeof(uint64_t))) != static_cast<ssize_t>(entries.size_bytes()))
        return std::nullopt;
      for (const uint64_t entry : entries) {
        const uint64_t address = page++ * page_bytes;
        if ((entry & present_or_swapped) == 0) continue;
        std::optional<std::string> bytes = read_process_memory(qemu_, address, page_bytes);
        if (!bytes) return std::nullopt;
        if (*bytes != zeros) pages.emplace(address, std::move(*bytes));
      }
    }
  }
  return pages;
}

size_t GuestMemory::page_bytes() { return static_cast<size_t>(sysconf(_SC_PAGESIZE)); }

uint64_t GuestMemory::block_of(uint64_t page) const {
  return std::ranges::find_if(blocks_, [&](const auto& block) { return page < block.second; })->first;
}

SmallPages::SmallPages() { prctl(PR_SET_THP_DISABLE, 1, 0, 0, 0); }
SmallPages::~SmallPages() { prctl(PR_SET_THP_DISABLE, 0, 0, 0, 0); }

}  // namespace manx
