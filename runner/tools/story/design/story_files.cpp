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

// What can be told of a feature file in any language, and whatever is wrong with it.
struct Outline {
  std::set<std::string> tags;
  std::set<std::string> scenarios;  // the heading of each, after the feature's
};

Outline outline_of(const std::string& file) try {
  const std::string text = read_file(file);
  Outline outline;
  std::string feature;
  for (const std::string_view whole : split(text, "\n")) {
    const std::string_view line = trim(whole);
    if (line.starts_with('@')) {
      for (const std::string_view tag : split(line, " \t\r@")) outline.tags.insert('@' + std::string(tag));
    } else if (!line.starts_with('#') && !line.starts_with('|') && contains(line, ": ")) {
      feature.empty() ? void(feature = line)
                      : void(outline.scenarios.insert(feature + '\n' + std::string(line)));
    }
  }
  return outline;
} catch (const InputError&) {
  // It is no input of this run.
  return {};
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
  std::set<std::string> scenarios;
  for (const std::string& file : files) {
    seen.insert(fs::canonical(file, error));
    scenarios.merge(outline_of(file).scenarios);
  }
  NearbyTags tags;
  for (const fs::path& folder : folders) {
    for (fs::recursive_directory_iterator entry(folder, fs::directory_options::skip_permission_denied, error),
         end;
         !error && entry != end; entry.increment(error)) {
      const std::string name = lower_case(entry->path().filename().string());
      if (name.starts_with('.') || entry.depth() == max_depth) entry.disable_recursion_pending();
      if (name.starts_with('.') || !name.ends_with(".feature") || !entry->is_regular_file(error) ||
          !seen.insert(fs::canonical(entry->path(), error)).second)
        continue;
      Outline other = outline_of(entry->path());
      // A backup, or a copy in a build folder, still has the tags that were since renamed.
      if (std::ranges::none_of(other.scenarios,
                               [&](const std::string& it) { return scenarios.contains(it); }))
        (tags ? *tags : tags.emplace()).merge(other.tags);
    }
  }
  return tags;
}

bool is_flow_file(const std::string& path) {
  const std::string lower = lower_case(path);
  return lower.ends_with(".dot") || lower.ends_with(".gv");
}

}  // namespace manx::story
