// file_finder.hpp: the folders and files that :paths and :files name, with their globs, +: and -:.
//
// It notes each folder that it looks in, since a new file there must make the build plan again.
#pragma once
#include <filesystem>
#include <set>

#include "tools/ceedling/project/setting.hpp"

namespace manx::ceedling {

// From the working folder, which is the project's.
std::string full_path(const std::string& path);

// CMake gives some signs a meaning, even in a path.
bool can_be_built_from(const std::string& path);

// All paths that it gives are full. Each call may throw InputError.
class FileFinder {
 public:
  // Globs pass over this folder, and over CMake's build folders.
  explicit FileFinder(std::string build_root) : build_root_(std::move(build_root)) {}

  Words folders(const Setting& entries, bool must_exist = false);
  Words files_in(const Words& folders, const std::string& prefix, const std::string& extension);
  // Of any kind and at any depth, in the order of their paths.
  Words files_below(const Words& folders);
  Words revised(Words files, const Setting& entries, bool must_exist = false);

  [[nodiscard]] const std::set<std::string>& folders_read() const { return folders_read_; }

 private:
  Words listed(const std::string& folder, const std::string& pattern);
  void expand(const std::string& folder, std::string_view pattern, Words& found);

  std::string build_root_;
  std::set<std::string> folders_read_;
};

}  // namespace manx::ceedling
