#include "tools/ceedling/build/namesakes.hpp"

#include <algorithm>
#include <filesystem>
#include <iterator>
#include <map>
#include <system_error>
#include <utility>

#include "project/header_search.hpp"
#include "support/text.hpp"
#include "tools/ceedling/project/file_finder.hpp"

namespace manx::ceedling {

std::string nearest_folder(const std::string& folder) {
  std::filesystem::path path = folder;
  for (std::error_code missing; path.has_relative_path() && !std::filesystem::is_directory(path, missing);)
    path = path.parent_path();
  return path;
}

Namesakes::Namesakes(std::string build_root, Words fixed, std::string generated)
    : build_root_(std::move(build_root)), fixed_(std::move(fixed)), generated_(std::move(generated)) {}

void Namesakes::watch_trees(Words folders) {
  std::erase_if(folders, [&](const std::string& folder) {
    return trees_.contains(folder) || std::ranges::count(fixed_, folder) != 0;
  });
  FileFinder finder(build_root_);
  std::ranges::move(finder.files_below(folders), std::inserter(files_, files_.end()));
  for (auto* known : {&trees_, &watched_})
    known->insert(finder.folders_read().begin(), finder.folders_read().end());
}

bool Namesakes::is_exempt(const std::string& folder) const {
  const auto holds = [&](const std::string& outer) { return (folder + '/').starts_with(outer + '/'); };
  return holds(generated_) || std::ranges::any_of(fixed_, holds);
}

Words Namesakes::other_folders(const std::set<Lookup>& lookups, const Words& search_path) const {
  std::set<std::string> found;
  const auto look_in = [&](const std::string& start, const std::string& named) {
    const std::filesystem::path path = std::filesystem::path(start) / named;
    std::error_code missing;
    // Behind a link, ".." leads elsewhere than it seems to.
    const std::string folder =
        full_path(contains(path.native(), "..") ? std::filesystem::weakly_canonical(path, missing) : path);
    if (!trees_.contains(folder) && !is_exempt(start) && !is_exempt(folder) && can_be_built_from(folder))
      found.insert(folder);
  };
  std::set<std::string> named_folders;
  for (const auto& [includer, named] : lookups) {
    // A file that was given as text is not on the disk.
    if (std::error_code missing; std::filesystem::is_directory(includer, missing)) look_in(includer, named);
    named_folders.insert(named);
  }
  for (const std::string& named : named_folders) {
    for (const std::string& start : search_path) look_in(start, named);
  }
  // A tree is listed again when it gains a folder, but a hidden one is then passed over.
  std::erase_if(found, [&](const std::string& folder) {
    return !contains(folder, "/.") && trees_.contains(nearest_folder(folder));
  });
  return {found.begin(), found.end()};
}

void Namesakes::watch_folder(const std::string& folder) {
  if (!others_.insert(folder).second) return;
  watched_.insert(nearest_folder(folder));
  std::ranges::move(FileFinder(build_root_).files_in({folder}, "", ""), std::inserter(files_, files_.end()));
}

Words Namesakes::files() const {
  namespace fs = std::filesystem;
  std::error_code missing;
  std::map<std::string, int> counts;
  for (const std::string& file : files_) ++counts[fs::path(file).filename()];
  std::map<std::string, Words> folders_by_entry;
  for (const std::string& folder : fixed_) {
    for (const fs::directory_entry& entry : fs::directory_iterator(folder, missing))
      folders_by_entry[entry.path().filename()].push_back(folder);
  }
  const auto has_namesake = [&](const std::string& file) {
    for (size_t at = 0; at != npos; at = file.find('/', at + 1)) {
      const std::string end = file.substr(at + 1);
      for (const std::string& folder : folders_by_entry[end.substr(0, end.find('/'))]) {
        if (fs::exists(fs::path(folder) / end, missing)) return true;
      }
    }
    return counts[fs::path(file).filename()] > 1;
  };
  // With __has_include, a header matters though it hides none.
  const bool is_any_tested_for = std::ranges::any_of(files_, [](const std::string& file) {
    return (file.ends_with(".c") || is_named_like_a_header(file)) && may_test_for_headers(file);
  });
  Words found;
  std::ranges::copy_if(files_, std::back_inserter(found), [&](const std::string& file) {
    return (is_any_tested_for && is_named_like_a_header(file)) || has_namesake(file);
  });
  return found;
}

}  // namespace manx::ceedling
