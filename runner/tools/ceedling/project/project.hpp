// project.hpp: a Ceedling project's settings, and the files that they name.
#pragma once
#include <optional>
#include <set>
#include <utility>

#include "tools/ceedling/project/setting.hpp"

namespace manx::ceedling {

// The releases differ in their defaults, their matchers and their CMock.
enum class Release { v0_31, v1_0, v1_1 };

// Of a version such as "1.0.1".
std::optional<Release> release_named(std::string_view version);
std::string_view name_of(Release release);

// All paths are full.
struct Project {
  Setting settings;
  Release release = Release::v1_1;
  bool is_release_guessed = false;
  bool uses_mocks = true;
  bool uses_exceptions = false;
  std::string header_extension;
  std::vector<std::pair<std::string, std::string>> environment;

  std::string build_root;  // empty if there is none
  Words include_folders;
  Words library_folders;
  std::set<std::string> test_folders;  // of tests and their support, and not of the code under test
  Words tests;
  Words headers;
  Words source_headers;  // these are found from the sources beside them
  Words sources;         // all that an #include may bring into a program
  Words support;         // part of every program

  std::set<std::string> inputs;     // the files and folders that all this depends on
  std::set<std::string> variables;  // and those of the environment
};

// Reads from the working folder, and sets the variables of :environment. Throws InputError.
Project read_project(const std::string& file, const Words& mixins, std::optional<Release> release);

}  // namespace manx::ceedling
