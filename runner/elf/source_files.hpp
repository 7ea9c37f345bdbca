// source_files.hpp: where an image's sources are, and whether each is still the one that was compiled.
//
// Both come from the image's stamp, which stamp.hpp writes.
#pragma once
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>

#include "elf/elf_file.hpp"

namespace manx {

// Never 0, and small enough for any reader of JSON.
uint64_t source_checksum(std::string_view text);

// When the file's bytes, name or dates were last changed. No program can set this time back.
std::optional<int64_t> change_time_ns(const std::string& path);

// The length of the whole file and folder names that two paths end with alike.
size_t common_tail(std::string_view a, std::string_view b);

// Undoes -ffile-prefix-map and its like.
class PrefixMaps {
 public:
  // The compiler gave `name` to the file at `path`.
  void learn(std::string_view name, std::string_view path);
  // The path of a file that is there, if a known map explains `name`.
  [[nodiscard]] std::optional<std::string> undo(std::string_view name) const;

 private:
  std::map<std::string, std::string, std::greater<>>
      folders_;  // so a longer prefix comes before its own start
};

class SourceFiles {
 public:
  explicit SourceFiles(const ElfFile& elf);

  // For a name that the compiler recorded. Nothing if the stamp does not explain it.
  [[nodiscard]] std::optional<std::string> path_of(std::string_view name) const;

  // Nothing if the file is missing, or may not be what the compiler read.
  [[nodiscard]] std::optional<std::string> compiled_text(const std::string& path) const;

 private:
  const ElfFile& elf_;
  std::map<std::string_view, std::string> paths_;  // by name
  std::map<std::string, uint64_t> checksums_;      // by path
  PrefixMaps maps_;
  bool has_stamp_ = false;
};

}  // namespace manx
