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
  std::set<std::string>
      named_as_tests;  // by a word of the path from the given folder on, such as "test" or "mocks"
};

// A folder gives its sources and headers, but for those in hidden folders and build folders. Throws
// InputError.
SourceList list_sources(const std::vector<std::string>& given);

}  // namespace manx::instrument
