// built_image.hpp: how the user's build made an image: its link command, and the commands of its objects.
#pragma once
#include <deque>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "tools/clang/parsing.hpp"

namespace manx::instrument {

// An object that the link is given, by itself or in a static library.
struct LinkedUnit {
  const CompileEntry* entry = nullptr;
  std::string source;  // its real path
  std::string input;   // the word of the link command
};

class BuiltImage {
 public:
  // `database` must outlive it. Throws InputError.
  BuiltImage(std::string path, const clang::CompileDatabase& database);

  [[nodiscard]] const std::string& path() const { return path_; }
  [[nodiscard]] const clang::CompileDatabase& database() const { return database_; }
  [[nodiscard]] const CompileEntry& link() const { return link_; }

  // Those in C and C++, but for Manx's own.
  [[nodiscard]] const std::vector<LinkedUnit>& units() const { return units_; }

  // Throws InputError if a file of the unit is newer than its object, or the object than the image.
  void refuse_stale(const CompileEntry& entry, const std::string& file) const;

 private:
  std::string path_;
  const clang::CompileDatabase& database_;
  CompileEntry link_;
  std::vector<LinkedUnit> units_;
};

// A unit that holds code of the files that were asked for.
struct WantedUnit {
  const CompileEntry* entry = nullptr;
  std::set<std::string> files;  // those of them that it compiles or includes
};

// `files` are real paths of sources and headers. A unit that several images link comes once. The compiler is
// asked what each unit includes, since a test may include a source that is also a unit. Throws InputError,
// also for a build that is out of date.
std::vector<WantedUnit> units_with(const std::set<std::string>& files, const std::deque<BuiltImage>& images);

}  // namespace manx::instrument
