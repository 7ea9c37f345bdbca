#include "project/header_search.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <filesystem>
#include <iterator>
#include <map>
#include <set>
#include <string_view>
#include <system_error>
#include <vector>

#include "linker/compile_database.hpp"
#include "project/dependencies.hpp"
#include "support/error.hpp"
#include "support/text.hpp"
#include "system/output_file.hpp"
#include "system/text_file.hpp"

namespace manx {
namespace {

namespace fs = std::filesystem;
using FileNames = std::set<std::string, std::less<>>;

std::string text_if_readable(const std::string& path) try {
  return read_file(path);
} catch (const InputError&) {
  return "";
}

std::string plain_path(const fs::path& start, std::string_view path) {
  return (start / path / "").lexically_normal().parent_path();
}

// The files in the project, beside each source, and below each folder of headers.
class SearchedFiles {
 public:
  SearchedFiles(const std::string& build_folder, const std::string& source_folder) : build_(build_folder) {
    add_tree(source_folder);
    const std::string database = build_folder + '/' + compile_database_name;
    if (!fs::exists(database)) return;
    for (const CompileEntry& entry : read_compile_database(database, "delete the build folder")) {
      add_files_in(entry.source.parent_path());
      for (size_t at = 0; at + 1 < entry.words.size(); ++at) {
        for (const std::string_view flag : {"-I", "-isystem", "-iquote", "-idirafter"}) {
          const std::string& word = entry.words[at];
          if (word.starts_with(flag))
            add_tree(plain_path(entry.folder, word == flag ? entry.words[at + 1] : word.substr(flag.size())));
        }
      }
    }
  }

  FileNames files;

 private:
  // Returns its folders, unless it has been listed before.
  std::vector<fs::path> add_files_in(const fs::path& folder) {
    std::vector<fs::path> inner;
    if (!listed_.insert(folder.native()).second) return inner;
    std::error_code gone;
    for (fs::directory_iterator entry(folder, gone); entry != end(entry); entry.increment(gone)) {
      std::error_code broken_link;
      if (entry->path().filename().native().starts_with('.')) continue;
      if (!entry->is_directory(broken_link)) {
        files.insert(entry->path().native());
      } else if (!entry->is_symlink(broken_link)) {
        inner.push_back(entry->path());
      }
    }
    return inner;
  }

  void add_tree(const fs::path& folder) {
    if (!trees_.insert(folder.native()).second) return;
    listed_.erase(folder.native());
    for (const fs::path& inner : add_files_in(folder)) {
      std::error_code unreadable;
      if (inner.filename() != "CMakeFiles" && inner != build_ &&
          !fs::exists(inner / "CMakeCache.txt", unreadable))
        add_tree(inner);
    }
  }

  fs::path build_;
  FileNames listed_;
  FileNames trees_;
};

// `changed` are the files that have come or gone.
bool is_affected(const std::string& input, const FileNames& changed, bool is_the_projects) {
  const std::string text = text_if_readable(input);
  const bool tests_for_headers = contains(text, "__has_include");
  return std::ranges::any_of(changed, [&](const std::string& file) {
    const std::string name = fs::path(file).filename();
    if (file != input && input.ends_with('/' + name)) return true;
    // A macro may hold the name. The system's headers ask only for what they name themselves.
    return tests_for_headers && ((is_the_projects && is_named_like_a_header(file)) ||
                                 contains(text, name + '>') || contains(text, name + '"'));
  });
}

}  // namespace

bool is_named_like_a_header(const std::string& path) {
  constexpr std::string_view extensions = " .h .hh .hpp .hxx .inc .inl .ipp .tpp .def ";
  return contains(extensions, ' ' + lower_case(fs::path(path).extension().native()) + ' ');
}

bool may_test_for_headers(const std::string& path) {
  return contains(text_if_readable(path), "__has_include");
}

void remove_objects_with_other_headers(const ImageList& build, const std::string& source_folder) {
  const FileNames files = SearchedFiles(build.build, source_folder).files;
  const std::string record = build.build + "/CMakeFiles/manx_searched_files.txt";
  const std::string recorded = text_if_readable(record);
  FileNames earlier;
  for (const std::string_view line : split(recorded, "\n")) earlier.emplace(line);
  FileNames changed;
  std::ranges::set_symmetric_difference(earlier, files, std::inserter(changed, changed.end()));
  if (changed.empty()) return;
  if (!earlier.empty()) {
    std::map<std::string, bool, std::less<>> affected;
    read_dependencies(build, [&](std::string_view object, std::string_view input) {
      auto known = affected.find(input);
      if (known == affected.end()) {
        const std::string path = plain_path(build.build, input);
        known = affected.emplace(input, is_affected(path, changed, files.contains(path))).first;
      }
      const std::string path = plain_path(build.build, object);
      if (std::error_code gone; known->second && path.starts_with(build.build + '/')) fs::remove(path, gone);
    });
  }
  write_whole_file(record, fmt::format("{}\n", fmt::join(files, "\n")));
}

}  // namespace manx
