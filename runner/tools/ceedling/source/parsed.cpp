#include "tools/ceedling/source/parsed.hpp"

#include <fmt/format.h>

#include <filesystem>
#include <set>

#include "support/text.hpp"

namespace manx::ceedling {

std::vector<std::string> tokens_of(CXCursor cursor) {
  CXTranslationUnit unit = clang_Cursor_getTranslationUnit(cursor);
  // Where a macro wrote the start or the end, its name stands for it.
  const auto in_file = [&](CXSourceLocation location) {
    CXFile file = nullptr;
    unsigned offset = 0;
    clang_getExpansionLocation(location, &file, nullptr, nullptr, &offset);
    return clang_getLocationForOffset(unit, file, offset);
  };
  const CXSourceRange extent = clang_getCursorExtent(cursor);
  CXToken* tokens = nullptr;
  unsigned count = 0;
  clang_tokenize(unit,
                 clang_getRange(in_file(clang_getRangeStart(extent)), in_file(clang_getRangeEnd(extent))),
                 &tokens, &count);
  std::vector<std::string> words;
  for (unsigned index = 0; index < count; ++index) {
    if (clang_getTokenKind(tokens[index]) != CXToken_Comment)
      words.push_back(clang::take(clang_getTokenSpelling(unit, tokens[index])));
  }
  clang_disposeTokens(unit, tokens, count);
  return words;
}

std::vector<std::string> files_read(const clang::Unit& unit) {
  struct Search {
    CXTranslationUnit unit;
    std::set<std::string> paths;
  } search{unit.get(), {}};
  clang_getInclusions(
      unit.get(),
      [](CXFile file, CXSourceLocation* /*includers*/, unsigned /*count*/, CXClientData data) {
        auto& [whole, paths] = *static_cast<Search*>(data);
        const std::string path = clang::take(clang_getFileName(file));
        // A file that was given as text is not on the disk.
        if (!path.starts_with("/usr/") ||
            clang_Location_isInSystemHeader(clang_getLocation(whole, file, 1, 1)) == 0) {
          // With "..", one file has many paths.
          if (std::error_code missing; std::filesystem::exists(path, missing))
            paths.insert(contains(path, "./") ? std::filesystem::canonical(path)
                                              : std::filesystem::absolute(path));
        }
      },
      &search);
  return {search.paths.begin(), search.paths.end()};
}

std::set<Lookup> lookups_of(const clang::Unit& unit) {
  std::set<Lookup> lookups;
  for (const CXCursor cursor : clang::children(unit.root())) {
    if (cursor.kind != CXCursor_InclusionDirective) continue;
    const std::filesystem::path includer = clang::locate(cursor).file;
    if (!includer.native().starts_with("/usr/") ||
        clang_Location_isInSystemHeader(clang_getCursorLocation(cursor)) == 0)
      lookups.insert({includer.parent_path(), std::filesystem::path(clang::spelling(cursor)).parent_path()});
  }
  return lookups;
}

std::string include_lines(const std::vector<std::string>& names) {
  std::string text;
  for (const std::string& name : names)
    text += contains(name, "<") ? fmt::format("#include {}\n", name) : fmt::format("#include \"{}\"\n", name);
  return text;
}

}  // namespace manx::ceedling
