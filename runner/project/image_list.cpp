#include "project/image_list.hpp"

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <set>
#include <utility>

#include "elf/elf_file.hpp"
#include "image/parts.hpp"
#include "support/error.hpp"
#include "support/shown_path.hpp"
#include "support/text.hpp"
#include "system/notices.hpp"
#include "system/text_file.hpp"

namespace manx {
namespace {

namespace fs = std::filesystem;

// As CMake expands a list into arguments.
std::vector<std::string> cmake_items(std::string_view list) {
  std::vector<std::string> items(1);
  int brackets = 0;
  for (size_t at = 0; at < list.size(); ++at) {
    brackets += list[at] == '[' ? 1 : list[at] == ']' ? -1 : 0;
    if (list[at] == ';' && brackets == 0) {
      items.emplace_back();
    } else {
      items.back() += list[list.substr(at).starts_with("\\;") ? ++at : at];
    }
  }
  std::erase(items, "");
  return items;
}

// Objects and shared libraries may have Manx's sections too. A damaged program throws, since it may be an
// image.
bool is_image_file(const fs::path& path) {
  constexpr size_t type_offset = 16;
  std::string head(type_offset + 1, '\0');
  std::ifstream file(path, std::ios::binary);
  if (!file)
    throw InputError({path.native()}, "cannot read the file: " + system_reason(), "check its permissions");
  file.read(head.data(), std::ssize(head));
  const bool is_linked = head[type_offset] == 2 || head[type_offset] == 3;
  if (!head.starts_with("\177ELF") || !is_linked || contains(path.filename().native() + '.', ".so."))
    return false;
  return !ElfFile(path).section(".debug_manx").empty();
}

// What a CMake build folder says of the images in it. The folder may have been moved.
class BuildRecords {
 public:
  static bool are_in(const fs::path& folder) {
    std::error_code missing;
    return fs::exists(image_list_path(folder), missing) || fs::exists(folder / earlier_file, missing);
  }

  explicit BuildRecords(const fs::path& folder)
      : folder_(fs::canonical(folder)), list_(read_image_list(folder)) {
    if (!list_) return;
    for (ListedImage& image : list_->images) {
      for (std::string* path : {&image.path, &image.folder, &image.list}) move_here(*path);
      for (std::string& path : image.stories) move_here(path);
    }
  }

  // `path` is canonical. A generator with several configurations has a folder for each, and lists only one.
  [[nodiscard]] std::optional<ListedImage> find(const fs::path& path) const {
    if (!list_) return std::nullopt;
    for (ListedImage image : list_->images) {
      fs::path listed = image.path;
      if (!list_->configuration.empty() && listed.parent_path().filename() == list_->configuration)
        listed = listed.parent_path().replace_filename(path.parent_path().filename()) / listed.filename();
      if (std::error_code missing; !fs::equivalent(listed, path, missing)) continue;
      image.path = path;
      return image;
    }
    return std::nullopt;
  }

  // For one that is not listed. It may also be built by other means than manx_add_tests. Throws InputError.
  [[nodiscard]] bool is_left_over(const fs::path& path) const {
    if (!contains('\n' + text_of(earlier_file), '\n' + path.lexically_relative(folder_).native() + '\n'))
      return false;
    if (!list_) {
      throw InputError({shown_path(path.native())},
                       "the image is left from before its build folder was last configured",
                       "configure and build again, or name the images that are to run");
    }
    const std::string name = path.extension() == ".elf" ? path.stem() : path.filename();
    return !contains(text_of("CMakeFiles/TargetDirectories.txt"), '/' + name + ".dir\n");
  }

  // An image that failed to link, or was stripped, must not just be missing from a green run.
  void check_all_below(const fs::path& folder, std::vector<std::string>& errors) const {
    if (!list_ || !list_->configuration.empty()) return;
    const std::string top = fs::canonical(folder);
    for (const ListedImage& image : list_->images) {
      std::error_code missing;
      if (top != folder_ && !fs::weakly_canonical(image.path, missing).native().starts_with(top + '/'))
        continue;
      if (fs::exists(image.path, missing) && is_image_file(image.path)) continue;
      errors.push_back(diagnostic({shown_path(image.path)}, "error",
                                  "the build has this image, but it is not built, or is stripped",
                                  "build it, or name the images that are to run"));
    }
  }

 private:
  static constexpr const char* earlier_file = ".manx_earlier_images.txt";

  void move_here(std::string& path) const {
    if ((path + '/').starts_with(list_->build + '/')) path.replace(0, list_->build.size(), folder_);
  }

  [[nodiscard]] std::string text_of(const char* file) const {
    std::error_code missing;
    return fs::is_regular_file(folder_ / file, missing) ? read_file(folder_ / file) : "";
  }

  fs::path folder_;
  std::optional<ImageList> list_;
};

class ImageSearch {
 public:
  explicit ImageSearch(FoundImages& found) : found_(found) {}

  void add(const std::string& path) {
    const size_t earlier = seen_count_;
    fs::path top = fs::canonical(path);
    while (top.has_relative_path() && !BuildRecords::are_in(top)) top = top.parent_path();
    search_build(path, top);
    if (seen_count_ == earlier)
      throw InputError({path}, "there is no Manx image in this folder",
                       "build the tests first, or use 'manx test'");
  }

  void leave_out(const std::string& path) {
    std::error_code missing;
    seen_.insert(fs::canonical(path, missing));
  }

 private:
  void search_build(const fs::path& folder, const fs::path& top) {
    const BuildRecords build(top);
    search(folder, build);
    build.check_all_below(folder, found_.errors);
  }

  void search(const fs::path& folder, const BuildRecords& build) {
    std::vector<fs::directory_entry> entries(fs::directory_iterator(folder), {});
    std::ranges::sort(entries);
    for (const fs::directory_entry& entry : entries) {
      const std::string name = entry.path().filename();
      std::error_code broken_link;
      if (name.starts_with('.') || name == "CMakeFiles") continue;
      // A split image runs its own parts.
      if (entry.path() == folder_of_parts(folder / entry.path().stem())) continue;
      if (entry.is_directory(broken_link)) {
        if (entry.is_symlink()) continue;
        BuildRecords::are_in(entry) ? search_build(entry, entry) : search(entry, build);
      } else if (entry.is_regular_file(broken_link) && is_image_file(entry.path())) {
        take(entry.path().lexically_normal(), build);
      }
    }
  }

  void take(const std::string& path, const BuildRecords& build) {
    const fs::path file = fs::canonical(path);
    if (!seen_.insert(file).second) {
      ++seen_count_;
      return;
    }
    const std::optional<ListedImage> listed = build.find(file);
    if (!listed && build.is_left_over(file))
      return warn({path}, "its target is gone from the build, so it is left out", "delete it");
    ++seen_count_;
    found_.images.push_back(path);
    if (listed) found_.listed.emplace(path, *listed);
  }

  FoundImages& found_;
  std::set<fs::path> seen_;
  size_t seen_count_ = 0;
};

}  // namespace

std::string image_list_path(const std::string& build_folder) { return build_folder + "/manx_images.txt"; }

std::optional<ImageList> read_image_list(const std::string& build_folder) {
  const std::string path = image_list_path(build_folder);
  if (std::error_code missing; !fs::is_regular_file(path, missing)) return std::nullopt;
  return parse_image_list(read_file(path));
}

std::optional<ImageList> parse_image_list(std::string_view text) {
  ImageList list;
  for (const std::string_view line : split(text, "\n")) {
    const std::string_view key = line.substr(0, line.find(' '));
    const std::string value(line.substr(std::min(key.size() + 1, line.size())));
    if (key == "build") list.build = value;
    if (key == "board") list.board = value;
    if (key == "tool") list.tool = value;
    if (key == "configuration") list.configuration = value;
    if (key == "adopted_all") list.has_adopted_all = value == "1";
    if (key == "not_adopted") list.not_adopted = cmake_items(value);
    if (key == "other_tests") list.other_tests = cmake_items(value);
    if (key == "asks_for_coverage") list.asks_for_coverage = value == "1";
    if (key == "counts_every_image") list.counts_every_image = value == "1";
    if (key == "image") list.images.push_back({value});
    if (list.images.empty()) continue;
    if (key == "folder") list.images.back().folder = value;
    if (key == "list") list.images.back().list = value;
    if (key == "stories") list.images.back().stories = cmake_items(value);
    if (key == "arguments") list.images.back().arguments = cmake_items(value);
  }
  return list.images.empty() ? std::nullopt : std::optional(std::move(list));
}

FoundImages find_images(const std::vector<std::string>& paths) try {
  const auto is_folder = [](const std::string& path) {
    std::error_code missing;
    return fs::is_directory(path, missing);
  };
  if (std::ranges::none_of(paths, is_folder)) return {paths};
  FoundImages found;
  ImageSearch search(found);
  for (const std::string& path : paths) search.leave_out(path);
  for (const std::string& path : paths) is_folder(path) ? search.add(path) : found.images.push_back(path);
  return found;
} catch (const fs::filesystem_error& error) {
  throw InputError({error.path1().native()}, "cannot search for images: " + error.code().message(),
                   "check its permissions, or name the images");
}

}  // namespace manx
