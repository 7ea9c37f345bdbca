// records.hpp: reads what the macros of <manx/detail/records.h> leave in the ELF file.
#pragma once
#include <manx/detail/records.h>

#include <cstdint>
#include <functional>
#include <span>
#include <string_view>
#include <vector>

#include "support/bytes.hpp"

namespace manx {

struct Record {
  char kind = 0;  // the letter of a MANX_RECORD_ macro
  bool is_cpp = false;
  Address address = 0;
  uint32_t number = 0;
  std::string_view name;
  std::string_view file;
  std::string_view text;
};

// Where a check, a FAIL, a SKIP or a NOTE stands in the source.
struct Site {
  Address address = 0;  // just after its call
  int line = 0;
  uint32_t counter = 0;  // rises through a translation unit
  std::string_view file;
  std::string_view text;  // the source of its message or format
};

// A source file as it was when the image was linked.
struct StampedSource {
  uint64_t checksum = 0;  // 0 if it had changed since it was compiled
  std::string_view name;  // as the compiler recorded it, joined to the compiler's folder
  std::string_view path;  // from the image's folder; empty unless a prefix map made the name another
};

// Returns false if the section ends in the middle of a record.
bool read_records(std::span<const char> section, size_t word_bytes,
                  const std::function<void(const Record&)>& take);

// In order of address, without those of code that the linker dropped.
std::vector<Site> read_sites(std::span<const char> section, size_t word_bytes);

std::vector<StampedSource> read_stamp(std::span<const char> section);

}  // namespace manx
