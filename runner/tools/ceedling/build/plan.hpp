// plan.hpp: the programs of a Ceedling project, and the objects that they share.
//
// Planning writes the mocks, and a response file for each set of flags. An object is named after its source
// and its flags, so programs that agree on those compile it once.
#pragma once
#include <map>

#include "tools/ceedling/project/project.hpp"

namespace manx::ceedling {

struct Toolchain {
  std::string compiler;
  Words flags;          // those that CMake adds
  std::string headers;  // Manx's include folder
  std::string sources;  // Manx's src folder
};

struct Object {
  std::string source;
  std::string flags_file;
  std::string role;  // "module", "support" or "generated"
};

struct Program {
  std::string name;
  Object test;
  std::string link_file;
  Words objects;
  Words linked_files;  // such as libraries, which make it out of date
};

struct Plan {
  std::map<std::string, Object> objects;
  std::vector<Program> programs;
  std::set<std::string> inputs;  // the files and folders that it depends on
};

// Writes below `folder`. Throws InputError.
Plan make_plan(const Project& project, const Toolchain& toolchain, const std::string& folder);

}  // namespace manx::ceedling
