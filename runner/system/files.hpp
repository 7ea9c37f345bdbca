// files.hpp: the operations on files that <filesystem> lacks. On failure each leaves errno set.
#pragma once
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "system/descriptor.hpp"

namespace manx {

struct FileStatus {
  bool is_regular = false;
  bool is_folder = false;
  uint64_t size = 0;
  uint64_t device = 0;
  uint64_t inode = 0;
  int64_t modified_ns = 0;
  int64_t changed_ns = 0;          // of its bytes, name or dates. No program can set this time back.
  std::optional<int64_t> born_ns;  // if the file system records it
};

std::optional<FileStatus> status_of(const std::string& path);
std::optional<FileStatus> status_of(const Descriptor& file);

bool may_write(const std::string& path);

// A named pipe does not make it wait.
Descriptor open_to_read(const std::string& path);
Descriptor open_to_patch(const std::string& path);
bool write_at(const Descriptor& file, uint64_t offset, std::string_view bytes);

// Waits for an exclusive lock, which lasts as long as the descriptor. It creates a missing file.
Descriptor lock_file(const std::string& path);

// A file with no name.
Descriptor memory_file(std::string_view bytes);

Descriptor open_to_append(const std::string& path);
std::string read_at(const Descriptor& file, uint64_t offset, size_t max_bytes);

// Makes a private folder, and puts its name in the place of the XXXXXX that `path` ends with.
bool make_temporary_folder(std::string& path);

}  // namespace manx
