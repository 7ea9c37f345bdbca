#include "tools/story/design/story_files.hpp"

#include <algorithm>
#include <cstdint>
#include <filesystem>
#include <set>

#include "support/error.hpp"
#include "support/text.hpp"
#include "system/files.hpp"

namespace manx::story {
namespace {

std::vector<std::string> story_files_under(const std::string& folder) {
  namespace fs = std::filesystem;
  std::vector<std::string> files;
  std::error_code error;
  for (fs::recursive_directory_iterator entry(folder, error), end; !error && entry != end;
       entry.increment(error)) {
    const std::string path = entry->path().lexically_normal();
    // Editors and macOS leave hidden copies.
    if (entry->path().filename().string().starts_with('.')) {
      entry.disable_recursion_pending();
    } else if ((lower_case(path).ends_with(".feature") || is_flow_file(path)) &&
               !entry->is_directory(error)) {
      files.push_back(path);
    }
    error.clear();
  }
  if (error) throw InputError({folder}, "cannot read all of the folder: " + error.message(), "");
  if (files.empty())
    throw InputError({folder}, "the folder holds no .feature file", "give the folder that holds the stories");
  std::ranges::sort(files);
  return files;
}

}  // namespace

std::vector<std::string> find_story_files(const std::vector<std::string>& paths) {
  std::vector<std::string> files;
  std::set<std::pair<uint64_t, uint64_t>> seen;
  for (const std::string& path : paths) {
    std::error_code missing;
    const bool is_folder = std::filesystem::is_directory(path, missing);
    for (const std::string& file : is_folder ? story_files_under(path) : std::vector{path}) {
      // Reading it will tell why a file is not there.
      const std::optional<FileStatus> facts = status_of(file);
      if (!facts || seen.emplace(facts->device, facts->inode).second) files.push_back(file);
    }
  }
  return files;
}

bool is_flow_file(const std::string& path) {
  const std::string lower = lower_case(path);
  return lower.ends_with(".dot") || lower.ends_with(".gv");
}

}  // namespace manx::story
