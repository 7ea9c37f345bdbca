#include "tools/ceedling/project/file_finder.hpp"

#include <algorithm>
#include <functional>

#include "support/text.hpp"
#include "system/shell_patterns.hpp"
#include "tools/ceedling/project/expansion.hpp"

namespace manx::ceedling {
namespace {

namespace fs = std::filesystem;

constexpr const char* glob_signs = "*?[{";

struct PathEntry {
  std::string pattern;
  bool adds = true;
};

PathEntry path_entry(const Setting& setting) {
  const std::string text = replaced(std::string(trim(expanded(setting))), "\\", "/");
  const bool has_sign = text.starts_with("+:") || text.starts_with("-:");
  std::string pattern(trim(std::string_view(text).substr(has_sign ? 2 : 0)));
  if (pattern.size() > 1 && pattern.ends_with('/')) pattern.pop_back();
  return {pattern, !text.starts_with("-:")};
}

bool is_folder(const std::string& path) {
  std::error_code missing;
  return fs::is_directory(path, missing);
}

bool is_file(const std::string& path) {
  std::error_code missing;
  return fs::is_regular_file(path, missing);
}

// The end of the first name in a pattern. A slash between braces does not end it.
size_t end_of_name(std::string_view pattern) {
  int depth = 0;
  for (size_t at = 0; at < pattern.size(); ++at) {
    depth += pattern[at] == '{' ? 1 : pattern[at] == '}' ? -1 : 0;
    if (pattern[at] == '/' && depth <= 0) return at;
  }
  return pattern.size();
}

// Wherever a -: entry stands, it wins.
template <class Find>
Words apply_entries(Words paths, const Setting& entries, bool must_exist, Find find) {
  std::set<std::string> seen;
  for (const Setting* setting : entries.leaves()) {
    const PathEntry entry = path_entry(*setting);
    if (entry.pattern.empty()) continue;
    const Words found = find(entry.pattern);
    if (entry.adds && must_exist && found.empty())
      setting->refuse("nothing matches " + abridge(entry.pattern), "correct the path, or remove it");
    if (entry.adds) {
      paths.insert(paths.end(), found.begin(), found.end());
    } else {
      seen.insert(found.begin(), found.end());
    }
  }
  Words kept;
  for (const std::string& path : paths) {
    if (seen.insert(path).second) kept.push_back(path);
  }
  return kept;
}

}  // namespace

std::string full_path(const std::string& path) {
  std::string full = fs::absolute(path.empty() ? "." : path).lexically_normal();
  if (full.size() > 1 && full.ends_with('/')) full.pop_back();
  return full;
}

bool can_be_built_from(const std::string& path) {
  return path.find_first_of(";\n\"\\") == npos && !contains(path, "]==]") && !contains(path, "$<");
}

Words FileFinder::listed(const std::string& folder, const std::string& pattern) {
  folders_read_.insert(folder);
  Words paths = matching_paths(folder, pattern);
  for (std::string& path : paths) path = full_path(path);
  std::erase_if(paths, [&](const std::string& path) {
    const bool is_built =
        is_folder(path + "/CMakeFiles") || path.ends_with("/CMakeFiles") || is_file(path + "/plan.cmake");
    // A build may have been made among the sources.
    return path == build_root_ || (is_built && !is_file(path + "/CMakeLists.txt"));
  });
  return paths;
}

void FileFinder::expand(const std::string& folder, std::string_view pattern, Words& found) {
  if (pattern.empty()) return found.push_back(folder);
  if (!is_folder(folder)) return;
  const std::string name(pattern.substr(0, end_of_name(pattern)));
  const std::string_view rest = pattern.substr(std::min(name.size() + 1, pattern.size()));
  if (name == "**" && !rest.empty()) {
    expand(folder, rest, found);
    for (const std::string& inner : listed(folder, "*")) {
      if (!fs::is_symlink(inner)) expand(inner, pattern, found);
    }
  } else if (name.find_first_of(glob_signs) != npos) {
    for (const std::string& path : listed(folder, name)) expand(path, rest, found);
  } else {
    const std::string path = name.empty() ? "/" : full_path(folder + '/' + name);
    if (!is_folder(path)) folders_read_.insert(folder);
    expand(path, rest, found);
  }
}

Words FileFinder::folders(const Setting& entries, bool must_exist) {
  return apply_entries({}, entries, must_exist, [&](const std::string& pattern) {
    Words found;
    // These two take in the folder that they start from.
    const bool is_deep = pattern == "**" || pattern.ends_with("/**");
    if (is_deep || pattern.ends_with("/*"))
      expand(full_path("."), pattern == "**" ? "." : pattern.substr(0, pattern.rfind('/')), found);
    Words inner;
    expand(full_path("."), is_deep ? pattern + "/*" : pattern, inner);
    std::ranges::sort(inner);
    found.insert(found.end(), inner.begin(), inner.end());
    std::erase_if(found, std::not_fn(is_folder));
    return found;
  });
}

Words FileFinder::files_in(const Words& folders, const std::string& prefix, const std::string& extension) {
  Words files;
  for (const std::string& folder : folders)
    std::ranges::copy_if(listed(folder, prefix + '*' + extension), std::back_inserter(files), is_file);
  return files;
}

Words FileFinder::files_below(const Words& folders) {
  Words files;
  Words waiting = folders;
  std::set<fs::path> seen;
  while (!waiting.empty()) {
    const std::string path = waiting.back();
    waiting.pop_back();
    std::error_code missing;
    if (is_file(path)) {
      files.push_back(path);
    } else if (is_folder(path) && can_be_built_from(path) &&
               seen.insert(fs::canonical(path, missing)).second) {
      std::ranges::copy(listed(path, "*"), std::back_inserter(waiting));
    }
  }
  std::ranges::sort(files);
  return files;
}

Words FileFinder::revised(Words files, const Setting& entries, bool must_exist) {
  return apply_entries(std::move(files), entries, must_exist, [&](const std::string& pattern) {
    Words found;
    expand(full_path("."), pattern, found);
    std::erase_if(found, std::not_fn(is_file));
    return found;
  });
}

}  // namespace manx::ceedling
