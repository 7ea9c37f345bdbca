// unit.hpp: one source file, parsed by libclang.
#pragma once
#include <functional>
#include <memory>
#include <span>

#include "tools/clang/crash_guard.hpp"
#include "tools/clang/cursors.hpp"

namespace manx::clang {

// Its bytes. Comments and strings may be in any 8-bit encoding, as a compiler allows. Throws InputError.
std::string read_source(const std::string& path);

// It has a detailed preprocessing record. Use it on the thread that made it.
class Unit {
 public:
  // Throws InputError with `advice` for the first error in the code, since what follows one may be misread.
  // With `text`, that is parsed in place of the file, which is then only named in messages.
  Unit(const std::string& path, const std::vector<std::string>& flags, std::string_view advice,
       const std::string* text = nullptr);

  // Leaves errors in the code to the caller. `files` are read in place of any on the disk.
  Unit(const std::string& path, const std::vector<std::string>& flags, std::span<CXUnsavedFile> files,
       unsigned options);

  // Throws InputError with `advice` for the first error that `matters`.
  void refuse_errors(std::string_view advice, const std::function<bool(CXDiagnostic)>& matters) const;

  // Null if it is no part of the unit.
  [[nodiscard]] CXFile file_named(const std::string& path) const;

  [[nodiscard]] CXTranslationUnit get() const { return unit_.get(); }
  [[nodiscard]] CXCursor root() const { return clang_getTranslationUnitCursor(get()); }

 private:
  void parse(const std::string& path, const char* name, const std::vector<std::string>& flags,
             std::span<CXUnsavedFile> files, unsigned options);

  CrashGuard guard_;
  std::unique_ptr<void, decltype(&clang_disposeIndex)> index_;
  std::unique_ptr<CXTranslationUnitImpl, decltype(&clang_disposeTranslationUnit)> unit_;
};

}  // namespace manx::clang
