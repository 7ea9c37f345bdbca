#include "tools/story/design/story_files.hpp"

#include <algorithm>
#include <cstdint>
#include <filesystem>
#include <set>

#include "support/error.hpp"
#include "support/text.hpp"
#include "system/files.hpp"
#include "system/text_file.hpp"

namespace manx::story {
namespace {

namespace fs = std::filesystem;

// The folder above the stories' own, unless that would lead out of the folder in which the command is typed.
fs::path surroundings_of(const std::string& path) {
  std::error_code ignored;
  const fs::path given = fs::weakly_canonical(fs::absolute(path), ignored);
  const fs::path folder = fs::is_directory(given, ignored) ? given : given.parent_path();
  const fs::path way = fs::current_path().lexically_relative(folder);
  return !way.empty() && *way.begin() == ".." ? folder.parent_path() : folder;
}

void add_tags_in(const std::string& file, std::set<std::string>& tags) try {
  const std::string text = read_file(file);
  for (const std::string_view line : split(text, "\n")) {
    if (!trim(line).starts_with('@')) continue;
    for (const std::string_view tag : split(line, " \t\r@")) tags.insert('@' + std::string(tag));
  }
} catch (const InputError&) {
  // It is no input of this run.
  return;
}

std::vector<std::string> story_files_under(const std::string& folder) {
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

NearbyTags tags_of_nearby_stories(const std::vector<std::string>& paths,
                                  const std::vector<std::string>& files) {
  constexpr int max_depth = 2;
  std::error_code error;
  std::set<fs::path> folders;
  for (const std::string& path : paths) folders.insert(surroundings_of(path));
  std::set<fs::path> seen;
  for (const std::string& file : files) seen.insert(fs::canonical(file, error));
  NearbyTags tags;
  for (const fs::path& folder : folders) {
    for (fs::recursive_directory_iterator entry(folder, fs::directory_options::skip_permission_denied, error),
         end;
         !error && entry != end; entry.increment(error)) {
      const std::string name = lower_case(entry->path().filename().string());
      if (name.starts_with('.') || entry.depth() == max_depth) entry.disable_recursion_pending();
      if (!name.starts_with('.') && name.ends_with(".feature") && entry->is_regular_file(error) &&
          seen.insert(fs::canonical(entry->path(), error)).second)
        add_tags_in(entry->path(), tags ? *tags : tags.emplace());
    }
  }
  return tags;
}

bool is_flow_file(const std::string& path) {
  const std::string lower = lower_case(path);
  return lower.ends_with(".dot") || lower.ends_with(".gv");
}

}  // namespace manx::story
