#include "tools/ceedling/project/project.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cctype>
#include <cstdlib>
#include <filesystem>

#include "support/shown_path.hpp"
#include "support/text.hpp"
#include "system/text_file.hpp"
#include "tools/ceedling/project/expansion.hpp"
#include "tools/ceedling/project/file_finder.hpp"

namespace manx::ceedling {
namespace {

namespace fs = std::filesystem;

constexpr int max_mixin_number = 99;

Words operator+(Words first, const Words& second) {
  first.insert(first.end(), second.begin(), second.end());
  return first;
}

// What only one line of releases accepts counts for more than :ceedling_version, which an upgrade leaves.
Release guess_release(const Setting& settings) {
  const Setting& project = settings["project"];
  const std::optional<Release> stated = release_named(project["ceedling_version"].text());
  const Release newer =
      stated > Release::v0_31 ? *stated : (project["use_deep_preprocessor"] ? Release::v1_0 : Release::v1_1);
  if (const Setting& mode = project["use_test_preprocessor"])
    return mode.is_boolean() ? Release::v0_31 : newer;
  if (settings["mixins"] || project["use_backtrace"] ||
      settings["defines"]["test"].kind == Setting::Kind::map)
    return newer;
  if (stated) return *stated;
  for (const Setting* plugin : settings["plugins"]["enabled"].leaves()) {
    if (plugin->name().starts_with("report_")) return newer;
    if (plugin->name().ends_with("_report")) return Release::v0_31;
  }
  const bool is_old =
      settings["defines"]["test_preprocess"] || settings["import"] || !settings["paths"]["include"];
  return is_old ? Release::v0_31 : newer;
}

// Of the copy of Ceedling that the project has, or of the gem that Bundler has locked.
std::optional<Release> release_in_use(Project& project) {
  const std::string copy = project.settings["project"]["which_ceedling"].text("vendor/ceedling");
  for (const auto& [file, before] : {std::pair{copy + "/lib/version.rb", " GEM = "},
                                     std::pair{copy + "/lib/ceedling/version.rb", " GEM = "},
                                     std::pair{std::string("Gemfile.lock"), "\n    ceedling "}}) {
    if (std::error_code missing; !fs::is_regular_file(file, missing)) continue;
    project.inputs.insert(full_path(file));
    const std::string text = read_file(file);
    const size_t at = text.find(before);
    if (at == npos) continue;
    // A quote or a parenthesis comes first.
    const size_t start = std::min(at + std::string_view(before).size() + 1, text.size());
    if (const std::optional<Release> release = release_named(std::string_view(text).substr(start)))
      return release;
  }
  return std::nullopt;
}

Setting load(const std::string& file, Project& project) {
  project.inputs.insert(full_path(file));
  Setting settings = parse_yaml(read_text_file(file), std::string(shown_path(full_path(file))));
  (void)settings.entries();
  return settings;
}

// Empty if it is not set.
std::string watched_value(const std::string& variable, Project& project) {
  project.variables.insert(variable);
  const char* value = std::getenv(variable.c_str());
  return value != nullptr ? value : "";
}

// Ceedling 0.31 passes over a file that is not there.
bool is_there(const std::string& file, Project& project) {
  if (file.empty()) return false;
  std::error_code missing;
  fs::path folder = fs::path(full_path(file)).parent_path();
  while (folder.has_relative_path() && !fs::is_directory(folder, missing)) folder = folder.parent_path();
  project.inputs.insert(folder);
  return fs::is_regular_file(file, missing);
}

void load_main_file(const std::string& file, std::optional<Release> release, Project& project) {
  project.settings = load(file, project);
  if (!release) release = release_in_use(project);
  project.release = release.value_or(guess_release(project.settings));
  project.is_release_guessed =
      !release && release_named(project.settings["project"]["ceedling_version"].text()) != project.release;
}

// A variable may name a file in the place of the usual one. Its paths are still from the working folder.
void load_chosen_file(const std::string& file, std::optional<Release> release, Project& project) {
  load_main_file(file, release, project);
  if (fs::path(file).filename() != "project.yml") return;
  const bool is_old = project.release == Release::v0_31;
  const std::string other =
      watched_value(is_old ? "CEEDLING_MAIN_PROJECT_FILE" : "CEEDLING_PROJECT_FILE", project);
  if (is_there(other, project)) {
    load_main_file(other, release, project);
  } else if (!is_old && !other.empty()) {
    throw InputError({other}, "CEEDLING_PROJECT_FILE names this file, which is not there",
                     "give its path from the folder of project.yml");
  }
}

// Such a variable suggests that the guess is wrong.
void refuse_variables_of_other_releases(Project& project) {
  const Words of_old{"CEEDLING_MAIN_PROJECT_FILE", "CEEDLING_MIXIN_PROJECT_FILES",
                     "CEEDLING_USER_PROJECT_FILE"};
  const Words of_new{"CEEDLING_PROJECT_FILE", "CEEDLING_MIXIN_1"};
  for (const std::string& variable : project.release == Release::v0_31 ? of_new : of_old) {
    if (watched_value(variable, project).empty()) continue;
    throw InputError({project.settings.file},
                     fmt::format("{} is set, but the settings suggest Ceedling {}, which does not read it",
                                 variable, name_of(project.release)),
                     "give manx_add_ceedling RELEASE 0.31, 1.0 or 1.1, or unset the variable");
  }
}

// In the order in which Ceedling 0.31 merges them.
Words old_mixins(Project& project) {
  Words files;
  const std::string list = watched_value("CEEDLING_MIXIN_PROJECT_FILES", project);
  for (const std::string_view file : split(list, ":")) {
    if (is_there(std::string(file), project)) files.emplace_back(file);
  }
  for (const std::string& file : Words{watched_value("CEEDLING_USER_PROJECT_FILE", project), "user.yml"}) {
    if (is_there(file, project)) return files + Words{file};
  }
  return files;
}

std::string find_mixin(const Setting& name, const Setting& settings) {
  const std::string path = expanded(name);
  Words candidates{path};
  for (const Setting* folder : settings["mixins"]["load_paths"].leaves())
    candidates.push_back(
        fmt::format("{}/{}{}", expanded(*folder), path, settings["extension"]["yaml"].text(".yml")));
  candidates.push_back(path + ".yml");
  for (const std::string& candidate : candidates) {
    if (std::error_code missing; fs::is_regular_file(candidate, missing)) return candidate;
  }
  name.refuse(fmt::format("there is no file for '{}'", abridge(path)),
              "give its path, or add its folder to :load_paths in :mixins");
}

void merge_other_files(Project& project, const Words& mixins) {
  const Setting own = project.settings;
  std::vector<Setting> names;
  for (const std::string& file : project.release == Release::v0_31 ? old_mixins(project) : Words())
    names.push_back({.kind = Setting::Kind::text, .value = file});
  for (const Setting* name : own["mixins"]["enabled"].leaves()) names.push_back(*name);
  for (int number = 1; project.release != Release::v0_31 && number <= max_mixin_number; ++number) {
    const std::string file = watched_value(fmt::format("CEEDLING_MIXIN_{}", number), project);
    if (!file.empty()) names.push_back({.kind = Setting::Kind::text, .value = file});
  }
  for (const std::string& name : mixins) names.push_back({.kind = Setting::Kind::text, .value = name});
  for (const Setting& name : names)
    merge(project.settings, load(find_mixin(name, own), project), project.release == Release::v1_1);

  // An imported file may import more.
  for (size_t done = 0; project.release == Release::v0_31;) {
    const Setting imports = project.settings["import"];
    std::vector<const Setting*> files = imports.leaves();
    if (imports.kind == Setting::Kind::map) {
      files.clear();
      for (const Setting& entry : imports.items) std::ranges::copy(entry.leaves(), std::back_inserter(files));
    }
    if (done >= files.size()) break;
    const std::string file = find_mixin(*files[done++], own);
    if (!project.inputs.contains(full_path(file))) merge(project.settings, load(file, project), false);
  }
}

void set_environment(Project& project) {
  for (const Setting* item : project.settings["environment"].leaves()) {
    for (const Setting& variable : item->entries()) {
      std::string name = variable.key;
      for (char& c : name) c = static_cast<char>(std::toupper(static_cast<unsigned char>(c)));
      // It says where Ceedling's tools are, and CMake has chosen those.
      if (name == "PATH") continue;
      add_variables(project.variables, variable);
      Words parts;
      for (const Setting* part : variable.leaves()) parts.push_back(expanded(*part));
      const std::string value =
          fmt::format("{}", fmt::join(parts, project.release == Release::v0_31 ? "" : " "));
      setenv(name.c_str(), value.c_str(), 1);
      project.environment.emplace_back(name, value);
    }
  }
}

void find_files(Project& project) {
  const Setting& settings = project.settings;
  const Setting& paths = settings["paths"];
  const Setting& files = settings["files"];
  const bool is_old = project.release == Release::v0_31;
  const Setting& build_root = settings["project"]["build_root"];
  if (build_root) project.build_root = full_path(expanded(build_root));
  FileFinder finder(project.build_root);
  const Words test = finder.folders(paths["test"], true);
  const Words support = finder.folders(paths["support"]);
  const Words source = finder.folders(paths["source"]);
  const Words include = finder.folders(paths["include"]);
  project.library_folders = finder.folders(paths["libraries"]);
  for (const std::string& folder : test + support) {
    if (std::ranges::count(source, folder) == 0) project.test_folders.insert(folder);
  }
  const Words searched = test + support + (is_old ? source : Words{}) + include;
  project.include_folders =
      searched + project.library_folders + finder.folders(paths["test_toolchain_include"]);

  const std::string prefix = settings["project"]["test_file_prefix"].text("test_");
  project.tests = finder.revised(finder.files_in(test, prefix, ".c"), files["test"], true);
  project.headers = finder.revised(finder.files_in(searched, "", project.header_extension), files["include"]);
  project.source_headers = finder.files_in(source, "", project.header_extension);
  project.support = finder.revised(is_old ? Words{} : finder.files_in(support, "", ".c"), files["support"]);
  project.sources = finder.files_in(test + support + source + (is_old ? include : Words{}), "", ".c");
  // Before 1.0, a source path could be a file.
  if (is_old) project.sources = finder.revised(project.sources, paths["source"]);
  for (const char* kind : {"test", "support", "source"})
    project.sources = finder.revised(project.sources, files[kind]);
  const auto is_not_c = [](const std::string& file) { return !file.ends_with(".c"); };
  std::erase_if(project.sources, is_not_c);
  for (const auto& [kind, list] :
       {std::pair{"test", &project.tests}, std::pair{"support", &project.support}}) {
    std::erase_if(*list, [&](const std::string& file) { return file.ends_with(project.header_extension); });
    if (const auto other = std::ranges::find_if(*list, is_not_c); other != list->end())
      files[kind].refuse(fmt::format("{} is not a .c file", shown_path(*other)),
                         "put its code in a library, under :libraries");
  }
  project.inputs.insert(finder.folders_read().begin(), finder.folders_read().end());

  if (project.tests.empty()) {
    (paths["test"] ? paths["test"] : settings)
        .refuse(fmt::format("no folder of :test in :paths has a file {}*.c", prefix),
                "check those paths, and :test_file_prefix");
  }
}

}  // namespace

std::optional<Release> release_named(std::string_view version) {
  if (version.starts_with("0.")) return Release::v0_31;
  if (version == "1.0" || version.starts_with("1.0.")) return Release::v1_0;
  if (version.starts_with("1.")) return Release::v1_1;
  return std::nullopt;
}

std::string_view name_of(Release release) {
  return release == Release::v0_31 ? "0.31" : release == Release::v1_0 ? "1.0" : "1.1";
}

Project read_project(const std::string& file, const Words& mixins, std::optional<Release> release) {
  Project project;
  // As for Ceedling, wherever CMake was started.
  setenv("PWD", full_path(".").c_str(), 1);
  load_chosen_file(file, release, project);
  if (project.is_release_guessed) refuse_variables_of_other_releases(project);
  merge_other_files(project, mixins);
  for (const Setting& section : project.settings.entries()) {
    if (section.key != "environment") add_variables(project.variables, section);
  }
  set_environment(project);
  const Setting& settings = project.settings;
  project.uses_mocks = settings["project"]["use_mocks"].is_true(true);
  project.uses_exceptions = settings["project"]["use_exceptions"].is_true(project.release == Release::v0_31);
  for (const Setting* plugin : settings["cmock"]["plugins"].leaves())
    project.uses_exceptions |= plugin->name() == "cexception";
  project.header_extension = settings["extension"]["header"].text(".h");
  if (const Setting& source = settings["extension"]["source"]; source.text(".c") != ".c")
    source.refuse("Manx builds a Ceedling project only from .c files", "use manx_add_tests with UNITY");
  find_files(project);
  return project;
}

}  // namespace manx::ceedling
