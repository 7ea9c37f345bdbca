// story_files.hpp: finds the feature files and flows that a command names.
#pragma once
#include <optional>
#include <set>
#include <string>
#include <vector>

namespace manx::story {

// Each file once, and those of a folder in the order of their names. Throws InputError.
std::vector<std::string> find_story_files(const std::vector<std::string>& paths);

// A run may be given only some of a project's stories. These are the tags of the other feature files near
// `paths`, or nothing if there are only `files` and copies of them.
using NearbyTags = std::optional<std::set<std::string>>;
NearbyTags tags_of_nearby_stories(const std::vector<std::string>& paths,
                                  const std::vector<std::string>& files);

bool is_flow_file(const std::string& path);

}  // namespace manx::story
