#include "tools/instrument/source_list.hpp"

#include <algorithm>
#include <filesystem>
#include <string_view>

#include "support/error.hpp"
#include "support/text.hpp"
#include "system/text_file.hpp"
#include "tools/clang/parsing.hpp"
#include "tools/clang/real_path.hpp"

namespace manx::instrument {
namespace {

// A capital after a small letter starts a word too, as in RingTest.cpp.
bool has_word_of_tests(std::string_view path) {
  constexpr std::string_view words[] = {"test", "unittest", "testing", "gtest",
                                        "spec", "mock",     "fake",    "stub"};
  std::string parted;
  for (const char c : path) {
    if (c >= 'A' && c <= 'Z' && !parted.empty() && parted.back() >= 'a' && parted.back() <= 'z')
      parted += ' ';
    parted += c;
  }
  const std::string lowered = lower_case(parted);
  return std::ranges::any_of(split(lowered, " /._-0123456789"), [&](std::string_view word) {
    if (word.ends_with('s')) word.remove_suffix(1);
    return std::ranges::count(words, word) != 0;
  });
}

}  // namespace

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
    // Neither the working folder's name nor any above it says what a file is.
    const fs::path folder_name = (fs::path(path) / "").parent_path().filename();
    bool has_code = false;
    for (fs::recursive_directory_iterator entry(path); entry != end(entry); ++entry) {
      const fs::path& found = entry->path();
      if (found.filename().native().starts_with('.') || exists(found / "CMakeCache.txt", missing))
        entry.disable_recursion_pending();
      if (!entry->is_regular_file(missing) || (!clang::is_c_or_cpp_source(found) && !clang::is_header(found)))
        continue;
      list.files.insert(clang::real_path(found));
      if (has_word_of_tests((folder_name / found.lexically_relative(path)).native()))
        list.named_as_tests.insert(clang::real_path(found));
      has_code = true;
    }
    if (!has_code) throw InputError({path}, "this folder has no C or C++ file", "name the code under test");
  }
  return list;
}

}  // namespace manx::instrument
