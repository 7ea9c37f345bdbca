// counter_map.hpp: what each of an image's counters counts, from its ELF file and the compiler's notes.
//
// The target sends only the numbers of counters and their counts. Names never cross the link.
#pragma once
#include <cstdint>
#include <filesystem>
#include <map>

#include "coverage/notes.hpp"
#include "image/image.hpp"

namespace manx::coverage {

// The name of the target's hook, for RunSettings::hooks.
constexpr const char* hook_name = "coverage";

// By the counter's number in the image. Those that are 0 are left out.
using Counts = std::map<size_t, int64_t>;

// The counters of one object file.
struct Unit {
  std::filesystem::path stem;  // of its notes and its object, with no suffix
  uint32_t version = 0;
  uint32_t checksum = 0;
  std::string notes_bytes;
  Notes notes;
};

struct CountedFunction {
  size_t unit = 0;
  const FunctionNotes* notes = nullptr;
  std::string identity;  // as a .gcda file gives it: an id and two checksums
  size_t first_counter = 0;
  size_t counter_count = 0;
  Address address = 0;  // of its counters

  [[nodiscard]] std::vector<int64_t> counters_in(const Counts& counts) const;
  void replace_in(Counts& counts, std::span<const int64_t> counters) const;
  [[nodiscard]] Flow flow_in(const Counts& counts) const { return notes->flow(counters_in(counts)); }
};

class CounterMap {
 public:
  // Throws InputError if the image was not built for coverage, or its notes are missing or stale.
  explicit CounterMap(const Image& image);
  CounterMap(const CounterMap&) = delete;

  [[nodiscard]] const std::vector<Unit>& units() const { return units_; }

  // In the order of their counters.
  [[nodiscard]] const std::vector<CountedFunction>& functions() const { return functions_; }
  [[nodiscard]] std::span<const CountedFunction> functions_of(size_t unit) const;
  [[nodiscard]] size_t counter_count() const { return counter_count_; }

  // Each function that has a count, once.
  [[nodiscard]] std::vector<const CountedFunction*> functions_in(const Counts& counts) const;

 private:
  class Constants;

  void add_unit(const Constants& constants, Address info);

  const Image& image_;
  std::vector<Unit> units_;
  std::vector<CountedFunction> functions_;
  size_t counter_count_ = 0;
};

}  // namespace manx::coverage
