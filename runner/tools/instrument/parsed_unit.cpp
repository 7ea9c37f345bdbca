#include "tools/instrument/parsed_unit.hpp"

#include <utility>

#include "tools/clang/real_path.hpp"

namespace manx::instrument {
namespace {

std::vector<std::string> without_error_limit(const clang::Parsing& parsing) {
  // libclang gives no reason for a file that it cannot read.
  clang::read_source(parsing.file);
  std::vector<std::string> flags = parsing.flags;
  flags.emplace_back("-ferror-limit=0");
  return flags;
}

}  // namespace

ParsedUnit::ParsedUnit(clang::Parsing parsing)
    : parsing_(std::move(parsing)),
      unit_(parsing_.file, without_error_limit(parsing_), std::span<CXUnsavedFile>(), 0) {
  unit_.refuse_errors(
      "libclang must be able to read the file: put what only GCC takes under #ifndef __clang__",
      [](CXDiagnostic error) {
        return clang_Location_isInSystemHeader(clang_getDiagnosticLocation(error)) == 0;
      });
  for (const CXCursor cursor : clang::children(unit_.root())) {
    if (cursor.kind != CXCursor_InclusionDirective) continue;
    CXFile included = clang_getIncludedFile(cursor);
    if (included == nullptr) continue;
    const CXSourceRange extent = clang_getCursorExtent(cursor);
    CXFile file = nullptr;
    unsigned begin = 0;
    unsigned end = 0;
    clang_getExpansionLocation(clang_getRangeStart(extent), &file, nullptr, nullptr, &begin);
    clang_getExpansionLocation(clang_getRangeEnd(extent), nullptr, nullptr, nullptr, &end);
    files_.inclusions.push_back({path_of(file),
                                 {begin, end},
                                 clang::spelling(cursor),
                                 path_of(included),
                                 clang::take(clang_getFileName(included))});
  }
}

const std::string& ParsedUnit::path_of(CXFile file) const {
  const auto [entry, is_new] = paths_.try_emplace(file);
  if (is_new && file != nullptr) entry->second = clang::real_path(clang::take(clang_getFileName(file)));
  return entry->second;
}

}  // namespace manx::instrument
