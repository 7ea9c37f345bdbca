#include "tools/mutate/source/source_list.hpp"

#include <algorithm>
#include <filesystem>

#include "support/error.hpp"
#include "support/shown_path.hpp"
#include "system/text_file.hpp"
#include "tools/clang/real_path.hpp"

namespace manx::mutate {

SourceList list_sources(const std::vector<std::string>& given) {
  namespace fs = std::filesystem;
  SourceList list;
  for (const std::string& path : given) {
    std::error_code missing;
    if (!fs::is_directory(path, missing)) {
      if (read_file(path).starts_with("\177ELF"))
        throw InputError({path}, "this is an image, and no source", "give it with --image");
      list.files.insert(*list.named.insert(clang::real_path(path)).first);
      continue;
    }
    bool has_code = false;
    for (fs::recursive_directory_iterator entry(path); entry != end(entry); ++entry) {
      const fs::path& found = entry->path();
      if (found.filename().native().starts_with('.') || exists(found / "CMakeCache.txt", missing))
        entry.disable_recursion_pending();
      if (!entry->is_regular_file(missing) || (!clang::is_c_or_cpp_source(found) && !clang::is_header(found)))
        continue;
      list.files.insert(clang::real_path(found));
      has_code = true;
    }
    if (!has_code) throw InputError({path}, "this folder has no C or C++ file", "name the code under test");
  }
  return list;
}

void account_for_missing(const SourceList& sources, Survey& survey) {
  for (const std::string& path : sources.files) {
    const auto file = survey.files.find(path);
    const bool is_missing = file == survey.files.end();
    if (sources.named.contains(path) && is_missing) {
      throw InputError({shown_path(path)},
                       "no object of the images is compiled from this file, or includes it",
                       "give the image of its tests. Link it as an object or a static library");
    }
    if (sources.named.contains(path) && file->second.holds_tests) {
      throw InputError({shown_path(path)},
                       "this file holds tests, checks or fakes, whose mutants would show nothing",
                       "name only the code under test");
    }
    if (!is_missing || clang::is_header(path)) continue;
    survey.files.try_emplace(path, SourceFile{SourceText(clang::read_source(path)), !path.ends_with(".c")});
    survey.mutants.insert(
        std::ranges::upper_bound(survey.mutants, path, {}, &Mutant::file),
        {.file = path, .fate = Fate::undecided, .reason = "none of the images has this file"});
  }
}

}  // namespace manx::mutate
