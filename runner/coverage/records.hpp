// records.hpp: what .gcno and .gcda files share: a header, then records of a tag, a size and 32-bit words.
#pragma once
#include <cstdint>

#include "support/bytes.hpp"
#include "support/error.hpp"

namespace manx::coverage {

// Before it, sizes were in words.
constexpr int oldest_gcc = 12;

constexpr uint32_t notes_magic = 0x67636e6f;
constexpr uint32_t data_magic = 0x67636461;

constexpr uint32_t function_tag = 0x01000000;
constexpr uint32_t blocks_tag = 0x01410000;
constexpr uint32_t arcs_tag = 0x01430000;
constexpr uint32_t lines_tag = 0x01450000;
constexpr uint32_t counters_tag = 0x01a10000;
constexpr uint32_t summary_tag = 0xa1000000;

// Reading past the end throws InputError.
class RecordReader {
 public:
  RecordReader(std::string_view bytes, std::string_view path) : bytes_(bytes), path_(path) {}

  [[nodiscard]] bool is_empty() const { return bytes_.empty(); }
  [[nodiscard]] size_t size() const { return bytes_.size(); }

  RecordReader part(size_t count) {
    if (count > bytes_.size()) refuse();
    const RecordReader front(bytes_.substr(0, count), path_);
    bytes_.remove_prefix(count);
    return front;
  }

  uint32_t word() { return load<uint32_t>(part(sizeof(uint32_t)).bytes_); }

  std::string_view text() {
    const std::string_view bytes = part(word()).bytes_;
    return bytes.substr(0, bytes.find('\0'));
  }

  [[noreturn]] void refuse() const {
    throw InputError({path_}, "the file is damaged, or is not from GCC 12 or later",
                     "delete it, and build the image again");
  }

 private:
  std::string_view bytes_;
  std::string_view path_;
};

}  // namespace manx::coverage
