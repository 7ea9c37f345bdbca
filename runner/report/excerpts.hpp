// excerpts.hpp: the lines of source around a failure.
#pragma once
#include <map>
#include <string>
#include <vector>

namespace manx {

class Excerpts {
 public:
  // Numbered lines, each with its line end.
  struct Excerpt {
    std::string before;
    std::string line;
    std::string after;
  };

  // Empty if the file cannot be read. Stored results may name any path, so only C and C++ sources are opened.
  Excerpt around(const std::string& path, int line);

 private:
  std::map<std::string, std::vector<std::string>> files_;
};

}  // namespace manx
