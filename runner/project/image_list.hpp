// image_list.hpp: the images of a build folder, as cmake/ManxImageList.cmake lists them or as a search finds
// them.
#pragma once
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace manx {

// What one manx_add_tests said of an image. Its paths are absolute.
struct ListedImage {
  std::string path;
  std::string folder;  // in which CTest runs it
  std::string list;
  std::vector<std::string> stories;
  std::vector<std::string> arguments;
};

struct ImageList {
  std::string build;
  std::string board;          // MANX_BOARD
  std::string tool;           // that builds
  std::string configuration;  // only for a generator that has several
  std::vector<ListedImage> images;
  bool has_adopted_all = false;  // the project does not name Manx, and ManxAdopt.cmake made its images
  std::vector<std::string> not_adopted;  // executables that may have tests all the same
  std::vector<std::string> other_tests;  // of add_test, in a project whose executables were adopted
  bool asks_for_coverage = false;        // an image has COVERAGE
  bool counts_every_image = false;
};

std::string image_list_path(const std::string& build_folder);

// Empty if the folder's last configuration failed, or has no image.
std::optional<ImageList> read_image_list(const std::string& build_folder);
std::optional<ImageList> parse_image_list(std::string_view text);

struct FoundImages {
  std::vector<std::string> images;
  std::map<std::string, ListedImage> listed;  // those of them that a build lists
  std::vector<std::string> errors;            // of those that a build folder lists, but does not hold
};

// Replaces each folder among `paths` with the images below it, in the order of their names, but for those of
// targets that are gone. Throws InputError.
FoundImages find_images(const std::vector<std::string>& paths);

}  // namespace manx
