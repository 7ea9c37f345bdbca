#include "tools/clang/unit.hpp"

#include "support/error.hpp"
#include "support/shown_path.hpp"
#include "system/text_file.hpp"

namespace manx::clang {

std::string read_source(const std::string& path) {
  std::string bytes = read_file(path);
  if (bytes.find('\0') == std::string::npos) return bytes;
  throw InputError({shown_path(path)}, "this is not C or C++ text: it may be saved as UTF-16",
                   "save it as UTF-8");
}

Unit::Unit(const std::string& path, const std::vector<std::string>& flags, std::string_view advice,
           const std::string* text)
    : guard_(shown_path(path)),
      index_(clang_createIndex(0, 0), clang_disposeIndex),
      unit_(nullptr, clang_disposeTranslationUnit) {
  // libclang gives no reason for a file that it cannot read.
  const std::string bytes = text != nullptr ? *text : read_source(path);
  CXUnsavedFile file{text != nullptr ? "command line" : path.c_str(), bytes.data(), bytes.size()};
  parse(path, file.Filename, flags, {&file, 1}, 0);
  refuse_errors(advice, [](CXDiagnostic) { return true; });
}

Unit::Unit(const std::string& path, const std::vector<std::string>& flags, std::span<CXUnsavedFile> files,
           unsigned options)
    : guard_(shown_path(path)),
      index_(clang_createIndex(0, 0), clang_disposeIndex),
      unit_(nullptr, clang_disposeTranslationUnit) {
  parse(path, path.c_str(), flags, files, options | CXTranslationUnit_KeepGoing);
}

void Unit::parse(const std::string& path, const char* name, const std::vector<std::string>& flags,
                 std::span<CXUnsavedFile> files, unsigned options) {
  // Clang makes errors of some things that GCC only warns of.
  std::vector<const char*> words{"-w", "-Wno-everything"};
  for (const std::string& flag : flags) words.push_back(flag.c_str());
  CXTranslationUnit unit = nullptr;
  clang_parseTranslationUnit2(index_.get(), name, words.data(), static_cast<int>(words.size()), files.data(),
                              static_cast<unsigned>(files.size()),
                              options | CXTranslationUnit_DetailedPreprocessingRecord, &unit);
  unit_.reset(unit);
  if (!unit_) {
    throw InputError({shown_path(path)}, "libclang cannot parse this file with these flags",
                     "check that Clang knows the processor and the -std");
  }
}

CXFile Unit::file_named(const std::string& path) const {
  CXFile file = clang_getFile(get(), path.c_str());
  return file != nullptr && clang_getFileContents(get(), file, nullptr) != nullptr ? file : nullptr;
}

void Unit::refuse_errors(std::string_view advice, const std::function<bool(CXDiagnostic)>& matters) const {
  CXTranslationUnit unit = get();
  for (unsigned index = 0; index < clang_getNumDiagnostics(unit); ++index) {
    const std::unique_ptr<void, decltype(&clang_disposeDiagnostic)> found(clang_getDiagnostic(unit, index),
                                                                          clang_disposeDiagnostic);
    if (clang_getDiagnosticSeverity(found.get()) < CXDiagnostic_Error || !matters(found.get())) continue;
    const Location where = locate(clang_getDiagnosticLocation(found.get()));
    throw InputError({shown_path(where.file), where.line}, take(clang_getDiagnosticSpelling(found.get())),
                     advice);
  }
}

}  // namespace manx::clang
