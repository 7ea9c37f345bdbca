// parsed.hpp: what both a test file and a mocked header need of libclang.
#pragma once
#include <compare>
#include <set>
#include <string>
#include <vector>

#include "tools/clang/unit.hpp"

namespace manx::ceedling {

// As they are written, without comments.
std::vector<std::string> tokens_of(CXCursor cursor);

// The full paths of the files that were read for it, but not the system's.
std::vector<std::string> files_read(const clang::Unit& unit);

// An #include, as far as it says where its header is looked for.
struct Lookup {
  std::string includer_folder;
  std::string named_folder;  // "../hal" of "../hal/uart.h"

  auto operator<=>(const Lookup&) const = default;
};

// Those of files that are not the system's.
std::set<Lookup> lookups_of(const clang::Unit& unit);

// "uart.h" and "<stdio.h>" as lines of C.
std::string include_lines(const std::vector<std::string>& names);

}  // namespace manx::ceedling
