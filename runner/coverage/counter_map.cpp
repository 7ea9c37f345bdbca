#include "coverage/counter_map.hpp"

#include <elf.h>
#include <fmt/format.h>

#include <filesystem>

#include <algorithm>
#include "coverage/records.hpp"
#include "system/text_file.hpp"

namespace manx::coverage {
namespace {

InputError damaged_tables(const Image& image) {
  return {{image.path()},
          "its tables of coverage counters are damaged, or are not from GCC 12 or later",
          "build it again, with the link options in docs/coverage.md"};
}

// If the build folder has been moved, the notes still lie below the image or beside one of its folders.
std::string find_notes(const std::filesystem::path& recorded, const Image& image) {
  namespace fs = std::filesystem;
  std::error_code missing;
  if (fs::is_regular_file(recorded, missing)) return recorded;
  for (auto first = recorded.begin(); first != recorded.end(); ++first) {
    fs::path tail;
    for (auto part = first; part != recorded.end(); ++part) tail /= *part;
    for (fs::path folder = fs::absolute(image.path()); folder.has_relative_path();) {
      folder = folder.parent_path();
      if (fs::is_regular_file(folder / tail, missing)) return folder / tail;
    }
  }
  throw InputError({image.path()}, fmt::format("the compiler's notes are missing: {}", recorded.string()),
                   "build the image again, or copy its build folder along with it");
}

}  // namespace

// The first values of an image's variables.
class CounterMap::Constants {
 public:
  explicit Constants(const Image& image) : image_(image) {
    // In a position-independent program, pointers are left for the loader to fill in.
    const std::span<char> table = image.elf().section(".rela.dyn");
    for (size_t at = 0; at + sizeof(Elf64_Rela) <= table.size(); at += sizeof(Elf64_Rela)) {
      const auto entry = load<Elf64_Rela>({table.data() + at, sizeof(Elf64_Rela)});
      relocated_[entry.r_offset] = static_cast<Address>(entry.r_addend);
    }
  }

  [[nodiscard]] std::string_view bytes(Address address, size_t size) const {
    const std::string_view rest = image_.elf().bytes_from(address);
    if (rest.size() < size) throw damaged_tables(image_);
    return rest.substr(0, size);
  }

  [[nodiscard]] uint32_t number(Address address) const { return load<uint32_t>(bytes(address, 4)); }

  [[nodiscard]] Address pointer(Address address) const {
    const auto found = relocated_.find(address);
    return found != relocated_.end() ? found->second
                                     : load<Address>(bytes(address, image_.elf().word_bytes()));
  }

  [[nodiscard]] std::string_view text(Address address) const {
    const std::string_view rest = image_.elf().bytes_from(address);
    return rest.substr(0, rest.find('\0'));
  }

 private:
  const Image& image_;
  std::map<Address, Address> relocated_;
};

CounterMap::CounterMap(const Image& image) : image_(image) {
  const ElfFile& elf = image.elf();
  const std::optional<Address> bounds = elf.address_of("manx_coverage_units");
  if (!bounds || !image.hooks().contains(hook_name)) {
    throw InputError({image.path()}, "the image has no coverage counters",
                     "add COVERAGE to its manx_add_tests, or see docs/coverage.md for a Makefile");
  }
  const Constants constants(image);
  const Address end = constants.pointer(*bounds + elf.word_bytes());
  for (Address entry = constants.pointer(*bounds); entry < end; entry += elf.word_bytes())
    add_unit(constants, constants.pointer(entry));
  if (units_.empty()) {
    throw InputError({image.path()}, "none of the image's code was compiled for coverage",
                     "compile it with MANX_COVERAGE_CFLAGS, as docs/coverage.md shows");
  }
}

// src/features/coverage.cpp declares the structures that this reads.
void CounterMap::add_unit(const Constants& constants, Address info) {
  const size_t word = image_.elf().word_bytes();
  const uint32_t version = constants.number(info);
  const int release = gcc_release(version);
  if (release < oldest_gcc) throw damaged_tables(image_);
  const Address stamp = info + 2 * word;
  const Address data_name = stamp + 8;
  const size_t kinds_of_counter = release >= 15 ? 10 : release == 14 ? 9 : 8;
  const Address function_count = data_name + word + kinds_of_counter * word;

  std::filesystem::path recorded(constants.text(constants.pointer(data_name)));
  const std::string path = find_notes(recorded.replace_extension(".gcno"), image_);
  Unit& unit = units_.emplace_back(Unit{std::filesystem::path(path).replace_extension(), version,
                                        constants.number(stamp + 4), read_file(path)});
  unit.notes = parse_notes(unit.notes_bytes, path);
  const auto stale = [&] {
    return InputError({image_.path()}, fmt::format("{} is from another compilation than the image", path),
                      "build the image again");
  };
  if (unit.notes.stamp != constants.number(stamp)) throw stale();
  std::map<uint32_t, const FunctionNotes*> by_id;
  for (const FunctionNotes& function : unit.notes.functions) by_id[function.id] = &function;

  const Address table = constants.pointer(function_count + word);
  for (uint32_t index = 0; index < constants.number(function_count); ++index) {
    const Address function = constants.pointer(table + index * word);
    if (function == 0 || constants.pointer(function) != info) continue;
    const Address counters = function + word + (word == 8 ? 16 : 12);
    const size_t count = constants.number(counters);
    const FunctionNotes* notes = by_id[constants.number(function + word)];
    if (notes == nullptr || notes->counter_count() != count) throw stale();
    functions_.push_back({units_.size() - 1, notes, std::string(constants.bytes(function + word, 12)),
                          counter_count_, count, constants.pointer(counters + word)});
    counter_count_ += count;
  }
}

std::span<const CountedFunction> CounterMap::functions_of(size_t unit) const {
  return {std::ranges::lower_bound(functions_, unit, {}, &CountedFunction::unit),
          std::ranges::upper_bound(functions_, unit, {}, &CountedFunction::unit)};
}

std::vector<const CountedFunction*> CounterMap::functions_in(const Counts& counts) const {
  std::vector<const CountedFunction*> found;
  for (auto next = counts.begin(); next != counts.end();) {
    const auto after = std::ranges::upper_bound(functions_, next->first, {}, &CountedFunction::first_counter);
    const CountedFunction& function = *std::prev(after);
    found.push_back(&function);
    next = counts.lower_bound(function.first_counter + function.counter_count);
  }
  return found;
}

std::vector<int64_t> CountedFunction::counters_in(const Counts& counts) const {
  std::vector<int64_t> counters(counter_count);
  const auto end = counts.lower_bound(first_counter + counter_count);
  for (auto next = counts.lower_bound(first_counter); next != end; ++next)
    counters[next->first - first_counter] = next->second;
  return counters;
}

void CountedFunction::replace_in(Counts& counts, std::span<const int64_t> counters) const {
  counts.erase(counts.lower_bound(first_counter), counts.lower_bound(first_counter + counter_count));
  for (size_t index = 0; index < counters.size(); ++index) {
    if (counters[index] != 0) counts[first_counter + index] = counters[index];
  }
}

}  // namespace manx::coverage
