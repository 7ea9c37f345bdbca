#include "elf/records.hpp"
#include <algorithm>

namespace manx {
namespace {

class Cursor {
 public:
  explicit Cursor(std::span<const char> bytes) : rest_(bytes.data(), bytes.size()) {}

  [[nodiscard]] bool at_end() const { return rest_.empty(); }
  [[nodiscard]] bool overran() const { return overran_; }

  uint64_t number(size_t size) { return load<uint64_t>(take(size)); }

  std::string_view string() {
    const std::string_view text = take(rest_.find('\0'));
    take(1);
    return text;
  }

 private:
  std::string_view take(size_t size) {
    overran_ |= size > rest_.size();
    const std::string_view taken = rest_.substr(0, size);
    rest_.remove_prefix(taken.size());
    return taken;
  }

  std::string_view rest_;
  bool overran_ = false;
};

}  // namespace

bool read_records(std::span<const char> section, size_t word_bytes,
                  const std::function<void(const Record&)>& take) {
  for (Cursor cursor(section); !cursor.at_end();) {
    const Record record{static_cast<char>(cursor.number(1)),
                        cursor.number(1) == '+',
                        cursor.number(word_bytes),
                        static_cast<uint32_t>(cursor.number(4)),
                        cursor.string(),
                        cursor.string(),
                        cursor.string()};
    if (cursor.overran()) return false;
    take(record);
  }
  return true;
}

std::vector<Site> read_sites(std::span<const char> section, size_t word_bytes) {
  std::vector<Site> sites;
  for (Cursor cursor(section); !cursor.at_end();) {
    const Site site{cursor.number(word_bytes), static_cast<int>(cursor.number(4)),
                    static_cast<uint32_t>(cursor.number(4)), cursor.string(), cursor.string()};
    if (site.address != 0 && !cursor.overran()) sites.push_back(site);
  }
  std::ranges::stable_sort(sites, {}, &Site::address);
  return sites;
}

std::vector<StampedSource> read_stamp(std::span<const char> section) {
  std::vector<StampedSource> sources;
  for (Cursor cursor(section); !cursor.at_end();) {
    const StampedSource source{cursor.number(sizeof(uint64_t)), cursor.string(), cursor.string()};
    if (!cursor.overran()) sources.push_back(source);
  }
  return sources;
}

}  // namespace manx
