// elf_file.hpp: sections, symbols and loaded bytes of an ELF file, through libelf.
#pragma once
#include <libelf.h>

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include <algorithm>
#include "support/bytes.hpp"
#include "system/files.hpp"

namespace manx {

struct Symbol {
  std::string_view name;
  Address address = 0;  // of a function, as code_address() gives it
  uint64_t size = 0;
};

struct AddressRange {
  Address first = 0;
  Address end = 0;

  [[nodiscard]] bool holds(Address address) const { return first <= address && address < end; }
};

// Bytes that a loader puts in place: those of one section.
struct Segment {
  Address address = 0;
  std::string_view bytes;
  bool is_writable =
      false;  // where it is loaded, and so not the first values of variables that live elsewhere
};

class ElfFile {
 public:
  explicit ElfFile(const std::string& path);  // throws InputError

  [[nodiscard]] const std::string& path() const { return path_; }
  [[nodiscard]] Elf* handle() const { return elf_.get(); }
  [[nodiscard]] size_t word_bytes() const { return word_bytes_; }
  [[nodiscard]] uint16_t machine() const { return machine_; }

  // Where the instruction is that a pointer to a function, or a return address, leads to.
  [[nodiscard]] Address code_address(Address pointer) const;

  // Whether `path` still names this file, unchanged.
  [[nodiscard]] bool is_current(const std::string& path) const;
  [[nodiscard]] bool is_older_than(const std::string& path) const;

  // Of the file that was opened, even if its path now names another.
  [[nodiscard]] std::string sha256() const;

  // Empty if there is no such section. A change to the bytes stays in memory.
  [[nodiscard]] std::span<char> section(std::string_view name) const;

  // What the file loads from `address` to the end of that section.
  [[nodiscard]] std::string_view bytes_from(Address address) const;
  [[nodiscard]] bool is_code(Address address) const;
  [[nodiscard]] std::vector<AddressRange> writable_ranges() const;
  // Both are in order of address.
  [[nodiscard]] std::vector<Segment> loaded_segments() const;
  [[nodiscard]] std::vector<Segment> constant_segments() const;

  [[nodiscard]] std::optional<Address> address_of(std::string_view symbol) const;
  [[nodiscard]] std::optional<AddressRange> range_of(std::string_view section_or_variable) const;
  [[nodiscard]] const Symbol* function_at(Address address) const;
  [[nodiscard]] const std::vector<Symbol>& functions() const;
  // All the names of the function that starts at `address`.
  [[nodiscard]] std::span<const Symbol> functions_starting_at(Address address) const;

 private:
  struct Section {
    Elf_Scn* handle;
    std::string_view name;
    AddressRange range;
    uint64_t flags;
    uint32_t type;
    uint64_t offset;
  };

  [[nodiscard]] const Section* loaded_section_at(Address address) const;
  void read_symbols() const;

  std::string path_;
  Descriptor file_;
  std::unique_ptr<Elf, decltype(&elf_end)> elf_{nullptr, elf_end};
  size_t word_bytes_ = 0;
  uint16_t machine_ = 0;
  FileStatus status_;
  std::vector<Section> sections_;

  // Read on first use, since a run in which all passes needs no symbol.
  mutable bool symbols_read_ = false;
  mutable std::vector<Symbol> functions_;
  mutable std::vector<Symbol> other_symbols_;
};

}  // namespace manx
