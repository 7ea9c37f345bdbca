// namesakes.hpp: finds the files that may hide one another from an #include.
//
// A build knows which headers an object was made from, but not where a new one would be found first. So every
// folder in which an #include may look is watched, and a change in its namesakes compiles everything again.
// If a file there uses __has_include, so does a change in its headers.
#pragma once
#include <set>
#include <string>

#include "tools/ceedling/project/setting.hpp"
#include "tools/ceedling/source/parsed.hpp"

namespace manx::ceedling {

class Namesakes {
 public:
  // The `fixed` folders are the compiler's and Manx's. They are not watched, nor is the `generated` one.
  Namesakes(std::string build_root, Words fixed, std::string generated);

  // With all that is below them.
  void watch_trees(Words folders);

  // Where these lookups search, outside the trees. Such a folder need not exist. Threads may call it.
  [[nodiscard]] Words other_folders(const std::set<Lookup>& lookups, const Words& search_path) const;
  void watch_folder(const std::string& folder);

  [[nodiscard]] Words files() const;
  [[nodiscard]] const std::set<std::string>& watched() const { return watched_; }

 private:
  [[nodiscard]] bool is_exempt(const std::string& folder) const;

  std::string build_root_;
  Words fixed_;
  std::string generated_;
  std::set<std::string> trees_;  // each of their folders
  std::set<std::string> others_;
  std::set<std::string> watched_;
  std::set<std::string> files_;
};

// The folder itself if it exists, and otherwise the one that changes when it is made.
std::string nearest_folder(const std::string& folder);

}  // namespace manx::ceedling
