#include "project/dependencies.hpp"

#include <algorithm>
#include <filesystem>
#include <functional>
#include <map>
#include <nlohmann/json.hpp>
#include <optional>

#include "support/error.hpp"
#include "support/text.hpp"
#include "system/files.hpp"
#include "system/helper_program.hpp"
#include "system/output_file.hpp"
#include "system/text_file.hpp"

namespace manx {
namespace {

namespace fs = std::filesystem;

void read_ninja_dependencies(const ImageList& build, const TakeDependency& take) {
  std::string text;
  const HelperProgram ninja(
      {build.tool, "-C", build.build, "-t", "deps"},
      {.on_output = [&](std::string_view bytes) { text += bytes; }, .outlasts_interruption = true});
  std::string_view object;
  for (const std::string_view line : split(text, "\n")) {
    if (line.starts_with("    ")) {
      take(object, line.substr(4));
    } else {
      object = line.substr(0, line.rfind(": #deps"));
    }
  }
}

// The compiler writes a rule for Make beside each object.
void read_make_dependencies(const ImageList& build, const TakeDependency& take) {
  std::error_code unreadable;
  for (fs::recursive_directory_iterator entry(build.build, unreadable); entry != end(entry);
       entry.increment(unreadable)) {
    const std::string& path = entry->path().native();
    if (!path.ends_with(".o.d") && !path.ends_with(".obj.d")) continue;
    for (const std::string& input : inputs_in_make_rule(read_file(path)))
      take(std::string_view(path).substr(0, path.size() - 2), input);
  }
}

// Empty for a file of the build folder.
std::string outside_path(const std::string& build_folder, std::string_view file) {
  const std::string path = (fs::path(build_folder) / file).lexically_normal();
  return path.starts_with(build_folder + '/') ? "" : path;
}

// A file that is missing or damaged only means that less is watched.
void read_json_file(const std::string& path, const std::function<void(const nlohmann::json&)>& take) try {
  take(nlohmann::json::parse(read_file(path)));
} catch (const std::exception&) {
  return;
}

std::set<std::string> cmake_files(const std::string& build_folder) {
  std::set<std::string> paths;
  std::error_code missing;
  for (const fs::directory_entry& reply :
       fs::directory_iterator(build_folder + "/.cmake/api/v1/reply", missing)) {
    if (!reply.path().filename().native().starts_with("cmakeFiles-")) continue;
    read_json_file(reply.path(), [&](const nlohmann::json& files) {
      const fs::path source = files.at("paths").at("source").get<std::string>();
      for (const nlohmann::json& input : files.at("inputs")) {
        if (!input.contains("isCMake")) paths.insert(source / input.at("path").get<std::string>());
      }
    });
  }
  return paths;
}

FileStatus dates_of(const std::string& path) { return status_of(path).value_or(FileStatus()); }

}  // namespace

void read_dependencies(const ImageList& build, const TakeDependency& take) {
  contains(fs::path(build.tool).filename().native(), "ninja") ? read_ninja_dependencies(build, take)
                                                              : read_make_dependencies(build, take);
}

std::vector<std::string> inputs_in_make_rule(std::string rule) {
  rule += '\n';
  std::vector<std::string> inputs;
  std::string word;
  for (size_t at = std::min(rule.find(": "), rule.size()) + 1; at < rule.size(); ++at) {
    const bool is_escape =
        (rule[at] == '\\' && rule[at + 1] != '\n') || (rule[at] == '$' && rule[at + 1] == '$');
    if (is_escape || !contains(" \\\n", {&rule[at], 1})) {
      word += rule[is_escape ? ++at : at];
    } else if (!word.empty()) {
      inputs.push_back(word);
      word.clear();
    }
  }
  return inputs;
}

void ask_for_cmake_files(const std::string& build_folder) {
  const std::string folder = build_folder + "/.cmake/api/v1/query/client-manx";
  fs::create_directories(folder);
  write_whole_file(folder + "/cmakeFiles-v1", "");
}

std::set<std::string> inputs_of_build(const std::string& build_folder) {
  std::set<std::string> named = cmake_files(build_folder);
  // A file that has never compiled has no dependencies yet.
  read_json_file(build_folder + "/compile_commands.json", [&](const nlohmann::json& commands) {
    for (const nlohmann::json& command : commands) named.insert(command.at("file").get<std::string>());
  });
  if (const std::optional<ImageList> build = read_image_list(build_folder))
    read_dependencies(*build,
                      [&](std::string_view /*object*/, std::string_view input) { named.emplace(input); });
  std::set<std::string> inputs;
  for (const std::string& file : named) inputs.insert(outside_path(build_folder, file));
  inputs.erase("");
  return inputs;
}

bool has_changed_cmake_files(const std::string& build_folder) {
  const int64_t configured_ns = dates_of(image_list_path(build_folder)).modified_ns;
  return std::ranges::any_of(cmake_files(build_folder), [&](const std::string& file) {
    return dates_of(outside_path(build_folder, file)).changed_ns > configured_ns;
  });
}

bool remove_outdated_objects(const ImageList& build, std::chrono::system_clock::time_point began) {
  const int64_t began_ns = std::chrono::nanoseconds(began.time_since_epoch()).count();
  std::map<std::string, int64_t, std::less<>> changes_ns;
  std::map<std::string, int64_t, std::less<>> latest_ns;  // by object
  read_dependencies(build, [&](std::string_view object, std::string_view input) {
    auto change = changes_ns.find(input);
    if (change == changes_ns.end())
      change = changes_ns.emplace(input, dates_of(outside_path(build.build, input)).changed_ns).first;
    auto latest = latest_ns.find(object);
    if (latest == latest_ns.end()) latest = latest_ns.emplace(object, 0).first;
    latest->second = std::max(latest->second, change->second);
  });
  bool has_removed = false;
  for (const auto& [object, changed_ns] : latest_ns) {
    const fs::path path = fs::path(build.build) / object;
    std::error_code gone;
    if (changed_ns > std::min(began_ns, dates_of(path).modified_ns) &&
        outside_path(build.build, object).empty())
      has_removed |= fs::remove(path, gone);
  }
  return has_removed;
}

}  // namespace manx
