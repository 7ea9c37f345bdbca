// source_list.hpp: the files that the SOURCE arguments stand for.
#pragma once
#include <set>
#include <string>
#include <vector>

namespace manx::instrument {

// All are real paths.
struct SourceList {
  std::set<std::string> files;
  std::set<std::string> named;  // by themselves, and not through a folder
};

// A folder gives its sources and headers, but for those in hidden folders and build folders. Throws
// InputError.
SourceList list_sources(const std::vector<std::string>& given);

}  // namespace manx::instrument
