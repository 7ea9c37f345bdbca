// excerpts.hpp: the lines of source around a failure.
#pragma once
#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "events/events.hpp"

namespace manx {

class Excerpts {
 public:
  // Numbered lines, each with its line end.
  struct Excerpt {
    std::string before;
    std::string line;
    std::string after;
  };

  // Empty if the file cannot be read, or is not the one that was compiled. Stored results may name any path,
  // so only C and C++ sources are opened.
  Excerpt around(const Failure& failure);

 private:
  struct File {
    std::vector<std::string> lines;
    uint64_t checksum = 0;
  };

  static File read_source(const std::string& path);

  std::map<std::string, File> files_;
};

}  // namespace manx
