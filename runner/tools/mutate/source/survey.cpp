#include "tools/mutate/source/survey.hpp"

#include <algorithm>
#include <array>
#include <tuple>
#include <utility>

#include "support/shown_path.hpp"
#include "support/text.hpp"
#include "system/notices.hpp"
#include "tools/mutate/source/function_walk.hpp"
#include "tools/mutate/source/macro_mutants.hpp"
#include "tools/mutate/source/skipped_code.hpp"

namespace manx::mutate {
namespace {

using instrument::ParsedUnit;

// To mutate a test would raise the score, and show nothing.
bool is_macro_of_tests(CXCursor use) {
  const std::string name = clang::spelling(use);
  const auto starts = [&](const char* start) { return name.starts_with(start); };
  if (std::ranges::none_of(
          std::array{"TEST", "RUN_TEST", "STEP", "CHECK", "REQUIRE", "EXPECT_", "ASSERT_", "FAKE", "MOCK_",
                     "MANX_TEST", "MANX_CHECK", "MANX_FAKE", "GIVEN", "WHEN", "THEN"},
          starts))
    return false;
  const std::string header = clang::locate(clang_getCursorReferenced(use)).file;
  return std::ranges::any_of(std::array{"/include/manx/", "/gtest/", "/gmock/", "/CppUTest/", "/unity.h"},
                             [&](const char* part) { return contains(header, part); });
}

std::string full_name(CXCursor cursor) {
  const CXCursor scope = clang_getCursorSemanticParent(cursor);
  const std::string outer = clang_isDeclaration(scope.kind) != 0 ? full_name(scope) : "";
  const std::string own = clang_Cursor_isAnonymous(cursor) != 0 ? "" : clang::spelling(cursor);
  return outer.empty() || own.empty() ? outer + own : outer + "::" + own;
}

// What one unit has in one of the files.
struct FileCursors {
  CXFile handle = nullptr;
  std::vector<CXCursor> macro_uses;
  std::vector<CXCursor> macros;
  std::vector<CXCursor> functions;
};

class Surveyor {
 public:
  explicit Surveyor(instrument::Instrumenter& instrumenter) : instrumenter_(instrumenter) {}

  void add_unit(const instrument::WantedUnit& wanted) {
    const ParsedUnit unit(*wanted.entry);
    std::map<std::string, FileCursors> cursors;
    for (const std::string& file : wanted.files)
      cursors[file].handle = clang_getFile(unit.unit().get(), file.c_str());
    gather(unit, unit.unit().root(), cursors);
    SkippedCode skipped;
    for (const auto& [path, found] : cursors) {
      // Only the user's compiler includes it.
      if (found.handle == nullptr ||
          clang_getFileContents(unit.unit().get(), found.handle, nullptr) == nullptr) {
        survey_.files.try_emplace(path, SourceFile{SourceText(clang::read_source(path))});
        add(path, {unread_code({})});
        continue;
      }
      const SourceMap source(unit, found.handle, found.macro_uses);
      SourceFile& file = add_file(path, source, found, unit.parsing().is_cpp);
      if (!file.holds_tests) skipped.add_file(path, source, file.text);
    }
    for (auto& [path, lines] : skipped.sort_out(unit.files(), instrumenter_)) {
      for (const Range range : lines.unread) add(path, {unread_code(range)});
      std::vector<int>& unused = survey_.files.at(path).unused_lines;
      if (seen_files_.insert(path).second) unused = lines.unused;
      std::erase_if(unused,
                    [&own = lines.unused](int line) { return !std::ranges::binary_search(own, line); });
    }
    survey_.units.push_back({unit.files(), wanted.files});
  }

  Survey finish() {
    add_macro_mutants();
    std::erase_if(survey_.mutants,
                  [&](const Mutant& mutant) { return survey_.files.at(mutant.file).holds_tests; });
    std::ranges::stable_sort(survey_.mutants, [](const Mutant& first, const Mutant& second) {
      return std::tie(first.file, first.range.begin) < std::tie(second.file, second.range.begin);
    });
    return std::move(survey_);
  }

 private:
  static Mutant unread_code(Range range) {
    return {.range = range,
            .fate = Fate::undecided,
            .reason = "the compiler takes this code, but an #if hides it from libclang"};
  }

  void gather(const ParsedUnit& unit, CXCursor parent, std::map<std::string, FileCursors>& cursors) {
    for (const CXCursor cursor : clang::children(parent)) {
      CXFile file = nullptr;
      clang_getExpansionLocation(clang_getCursorLocation(cursor), &file, nullptr, nullptr, nullptr);
      const auto found = cursors.find(unit.path_of(file));
      if (cursor.kind == CXCursor_MacroExpansion) used_macros_.insert(clang::spelling(cursor));
      if (found == cursors.end()) {
        // A file may be included within another's namespace.
        if (cursor.kind == CXCursor_Namespace || cursor.kind == CXCursor_LinkageSpec)
          gather(unit, cursor, cursors);
      } else if (cursor.kind == CXCursor_MacroExpansion) {
        found->second.macro_uses.push_back(cursor);
      } else if (cursor.kind == CXCursor_MacroDefinition) {
        found->second.macros.push_back(cursor);
      } else if (is_function_definition(cursor) || cursor.kind == CXCursor_LambdaExpr) {
        found->second.functions.push_back(cursor);
      } else {
        gather(unit, cursor, cursors);
      }
    }
  }

  SourceFile& add_file(const std::string& path, const SourceMap& source, const FileCursors& found,
                       bool is_cpp) {
    const auto [entry, is_new] =
        survey_.files.try_emplace(path, SourceFile{SourceText(std::string(source.text())), is_cpp});
    SourceFile& file = entry->second;
    if (is_new) {
      for (const instrument::Token& comment : source.comments()) file.comments.push_back(comment.range);
    }
    // A header that C includes too must get changes that both languages take.
    file.is_cpp &= is_cpp;
    file.holds_tests |= std::ranges::any_of(found.macro_uses, is_macro_of_tests);
    if (file.holds_tests) return file;
    for (const CXCursor function : found.functions) {
      std::vector<Mutant> mutants = mutants_of_function(function, source, file.is_cpp);
      const std::string name = function.kind == CXCursor_LambdaExpr ? "lambda" : full_name(function);
      for (Mutant& mutant : mutants) mutant.function = name;
      add(path, std::move(mutants));
    }
    for (const CXCursor macro : found.macros) macros_.emplace_back(path, read_macro(macro, source));
    return file;
  }

  // A header is seen once for each unit, and a macro's argument once for each time that the macro uses it.
  void add(const std::string& path, std::vector<Mutant> mutants) {
    for (Mutant& mutant : mutants) {
      // C and C++ spell these changes differently.
      std::string change = mutant.replacement == "true"    ? "1"
                           : mutant.replacement == "false" ? "0"
                                                           : mutant.replacement;
      if (!seen_.emplace(path, mutant.range, std::move(change)).second) continue;
      mutant.file = path;
      survey_.mutants.push_back(std::move(mutant));
    }
  }

  void add_macro_mutants() {
    std::set<std::string> defined;
    for (const auto& [path, macro] : macros_) defined.insert(macro.name);
    for (size_t count = 0; std::exchange(count, used_macros_.size()) != used_macros_.size();) {
      for (const auto& [path, macro] : macros_) {
        if (used_macros_.contains(macro.name)) used_macros_.insert(macro.names.begin(), macro.names.end());
      }
    }
    for (auto& [path, macro] : macros_) {
      // A constant is changed where it is used.
      if (!macro.has_parameters && std::ranges::includes(defined, macro.names)) continue;
      for (Mutant& mutant : macro.mutants) {
        if (!used_macros_.contains(macro.name)) mutant.fate = Fate::not_reached;
      }
      add(path, std::move(macro.mutants));
    }
  }

  instrument::Instrumenter& instrumenter_;
  Survey survey_;
  std::set<std::tuple<std::string, Range, std::string>> seen_;
  std::set<std::string> seen_files_;
  std::set<std::string> used_macros_;
  std::vector<std::pair<std::string, MacroBody>> macros_;
};

}  // namespace

Survey survey_sources(const std::set<std::string>& files, const std::deque<instrument::BuiltImage>& images,
                      instrument::Instrumenter& instrumenter) {
  std::vector<instrument::WantedUnit> units = instrument::units_with(files, images);
  std::ranges::stable_partition(units,
                                [](const auto& unit) { return unit.entry->source.extension() == ".c"; });
  Surveyor surveyor(instrumenter);
  Progress progress(units.size());
  for (size_t index = 0; index < units.size(); ++index) {
    progress.show(index, shown_path(units[index].entry->source.native()));
    surveyor.add_unit(units[index]);
  }
  return surveyor.finish();
}

}  // namespace manx::mutate
