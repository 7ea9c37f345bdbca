// dependencies.hpp: the files that a build reads, as CMake and the compiler have recorded them.
#pragma once
#include <chrono>
#include <functional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "project/image_list.hpp"

namespace manx {

// Both paths may start from the build folder.
using TakeDependency = std::function<void(std::string_view object, std::string_view input)>;

void read_dependencies(const ImageList& build, const TakeDependency& take);

// The rule is one that a compiler wrote for an object.
std::vector<std::string> inputs_in_make_rule(std::string rule);

// Call it before configuring, so that CMake will record the files that it reads.
void ask_for_cmake_files(const std::string& build_folder);

// Sources, headers and CMake's own inputs, as absolute paths. None lies in the build folder.
std::set<std::string> inputs_of_build(const std::string& build_folder);

// Make and Ninja go by the date of a file's content. It is too old if the file was moved back from a backup,
// or was saved while the compiler worked on it. The next two go by the date of its last change of any kind.

// Whether one of CMake's inputs has changed since it last configured the folder.
bool has_changed_cmake_files(const std::string& build_folder);

// Removes each object with an input that has changed since it was written, or since `began`. Returns whether
// there was one.
bool remove_outdated_objects(const ImageList& build, std::chrono::system_clock::time_point began);

}  // namespace manx
