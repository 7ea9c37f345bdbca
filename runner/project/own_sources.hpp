// own_sources.hpp: the code under test in a folder that has no CMake files yet.
#pragma once
#include <string>
#include <vector>

namespace manx {

// All are paths from the project's folder.
struct OwnSources {
  std::vector<std::string> files;     // that compile for the PC
  std::vector<std::string> left_out;  // that do not
  std::vector<std::string> header_folders;
};

// Looks in the folder itself, and below its src, source, inc and include. It runs the compiler on each
// source.
OwnSources find_own_sources(const std::string& folder);

}  // namespace manx
