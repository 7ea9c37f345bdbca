#include "tools/mutate/source/survey.hpp"

#include <algorithm>
#include <array>
#include <span>
#include <tuple>
#include <utility>

#include "support/shown_path.hpp"
#include "support/text.hpp"
#include "system/notices.hpp"
#include "tools/instrument/skipped_code.hpp"
#include "tools/mutate/source/function_walk.hpp"
#include "tools/mutate/source/macro_mutants.hpp"

namespace manx::mutate {
namespace {

using instrument::ParsedUnit;
using instrument::SkippedCode;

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
  std::vector<CXCursor> macro_uses;
  std::vector<CXCursor> macros;
  std::vector<CXCursor> functions;
};

std::string function_name(CXCursor function) {
  return function.kind == CXCursor_LambdaExpr ? "lambda" : full_name(function);
}

// Each line counts as a mutant that no test detects, so that much code cannot hide behind one.
std::vector<Mutant> unread_code(std::span<const SkippedCode::Line> lines, const char* reason,
                                std::span<const CXCursor> functions = {}) {
  std::vector<Mutant> mutants;
  for (const SkippedCode::Line& line : lines) {
    const auto around = std::ranges::find_if(functions, [&](CXCursor function) {
      const CXSourceRange extent = clang_getCursorExtent(function);
      return clang::locate(clang_getRangeStart(extent)).line <= line.number &&
             line.number <= clang::locate(clang_getRangeEnd(extent)).line;
    });
    mutants.push_back({.range = line.code,
                       .function = around != functions.end() ? function_name(*around) : "",
                       .fate = Fate::undecided,
                       .reason = reason});
  }
  return mutants;
}

class Surveyor {
 public:
  Surveyor(const instrument::SourceList& sources, instrument::Instrumenter& instrumenter)
      : sources_(sources), instrumenter_(instrumenter) {}

  void add_unit(const instrument::WantedUnit& wanted) {
    const ParsedUnit unit(*wanted.entry);
    const std::map<std::string, FileCursors> cursors = add_files(unit, wanted.files);
    SkippedCode skipped;
    for (const std::string& path : wanted.files) {
      if (!survey_.files.at(path).is_test_file) skipped.add_file(path, unit);
    }
    for (auto& [path, lines] : skipped.sort_out(unit.files(), instrumenter_)) {
      add(path, unread_code(lines.unread, "the compiler takes this code, but an #if hides it from libclang",
                            cursors.at(path).functions));
      std::vector<int>& unused = survey_.files.at(path).unused_lines;
      if (seen_files_.insert(path).second) unused = lines.unused;
      std::erase_if(unused,
                    [&own = lines.unused](int line) { return !std::ranges::binary_search(own, line); });
    }
    survey_.units.push_back({unit.files(), wanted.files});
  }

  // After the units.
  void add_if_missing(const std::string& path, bool is_named, std::span<const CompileEntry* const> entries) {
    const auto known = survey_.files.find(path);
    if (is_named && known == survey_.files.end()) {
      throw InputError({shown_path(path)},
                       "no object of the images is compiled from this file, or includes it",
                       "give the image of its tests. Link it as an object or a static library");
    }
    if (is_named && known->second.holds_tests) {
      throw InputError({shown_path(path)},
                       "this file holds tests, checks or fakes, whose mutants would show nothing",
                       "name only the code under test");
    }
    if (known != survey_.files.end()) return;
    try {
      add_files(ParsedUnit(clang::parsing_near(path, entries)), {path});
    } catch (const InputError&) {
      add_text(path);
      add(path, unread_code(instrument::lines_with_statements(path), "libclang cannot read its file alone"));
    }
    survey_.files.at(path).is_in_image = false;
  }

  Survey finish() {
    add_macro_mutants();
    add_code_beside_tests();
    std::map<std::string, uint32_t> loop_bounds;
    for (const Mutant& mutant : survey_.mutants)
      loop_bounds[mutant.file] = std::max(loop_bounds[mutant.file], mutant.loop_bound);
    for (Mutant& mutant : survey_.mutants) {
      mutant.loop_bound = loop_bounds[mutant.file];
      if (!survey_.files.at(mutant.file).is_in_image && mutant.fate == Fate::not_run)
        mutant.fate = Fate::not_reached;
    }
    std::erase_if(survey_.mutants, [&](const Mutant& mutant) {
      const SourceFile& file = survey_.files.at(mutant.file);
      return file.is_test_file || (file.holds_tests && mutant.mutator != Mutator::unread);
    });
    std::ranges::stable_sort(survey_.mutants, [](const Mutant& first, const Mutant& second) {
      return std::tie(first.file, first.range.begin) < std::tie(second.file, second.range.begin);
    });
    return std::move(survey_);
  }

 private:
  void add_text(const std::string& path) {
    survey_.files.try_emplace(path, SourceFile{SourceText(clang::read_source(path))});
  }

  std::map<std::string, FileCursors> add_files(const ParsedUnit& unit, const std::set<std::string>& files) {
    std::map<std::string, FileCursors> cursors;
    for (const std::string& file : files) cursors.try_emplace(file);
    gather(unit, unit.unit().root(), cursors);
    for (const auto& [path, found] : cursors) {
      CXFile handle = unit.unit().file_named(path);
      handle != nullptr
          ? add_file(path, SourceMap(unit, handle, found.macro_uses), found, unit.parsing().is_cpp)
          : add_text(path);
    }
    return cursors;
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

  void add_file(const std::string& path, const SourceMap& source, const FileCursors& found, bool is_cpp) {
    const auto [entry, is_new] =
        survey_.files.try_emplace(path, SourceFile{SourceText(std::string(source.text())), is_cpp});
    SourceFile& file = entry->second;
    if (is_new) {
      for (const instrument::Token& comment : source.comments()) file.comments.push_back(comment.range);
    }
    // A header that C includes too must get changes that both languages take.
    file.is_cpp &= is_cpp;
    file.holds_tests |= std::ranges::any_of(found.macro_uses, is_macro_of_tests);
    file.is_test_file = file.holds_tests && sources_.named_as_tests.contains(path);
    if (file.is_test_file) return;
    std::set<size_t> tests;
    for (const CXCursor use : found.macro_uses) {
      if (file.holds_tests && is_macro_of_tests(use)) tests.insert(clang::locate(use).offset);
    }
    for (const CXCursor function : found.functions) {
      if (tests.contains(clang::locate(function).offset)) continue;
      std::vector<Mutant> mutants = mutants_of_function(function, source, file.is_cpp);
      const std::string name = function_name(function);
      for (Mutant& mutant : mutants) mutant.function = name;
      add(path, std::move(mutants));
    }
    for (const CXCursor macro : found.macros) macros_.emplace_back(path, read_macro(macro, source));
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

  // It may be the tests' own helpers, whose mutants would raise the score. Or it may be code under test,
  // which must not drop out of the score.
  void add_code_beside_tests() {
    for (size_t index = 0, count = survey_.mutants.size(); index < count; ++index) {
      const SourceFile& file = survey_.files.at(survey_.mutants[index].file);
      if (!file.holds_tests || survey_.mutants[index].mutator == Mutator::unread) continue;
      const Mutant mutant = survey_.mutants[index];
      add(mutant.file,
          {{.range = file.text.range_of_line(file.text.line_of(mutant.range.begin)),
            .function = mutant.function,
            .fate = Fate::undecided,
            .reason =
                "its file also holds tests. Move them out, or put 'test' in the name of a file of tests"}});
    }
  }

  const instrument::SourceList& sources_;
  instrument::Instrumenter& instrumenter_;
  Survey survey_;
  std::set<std::tuple<std::string, Range, std::string>> seen_;
  std::set<std::string> seen_files_;
  std::set<std::string> used_macros_;
  std::vector<std::pair<std::string, MacroBody>> macros_;
};

}  // namespace

Survey survey_sources(const instrument::SourceList& sources, const std::deque<instrument::BuiltImage>& images,
                      instrument::Instrumenter& instrumenter) {
  std::vector<instrument::WantedUnit> units = instrument::units_with(sources.files, images);
  std::ranges::stable_partition(units,
                                [](const auto& unit) { return unit.entry->source.extension() == ".c"; });
  Surveyor surveyor(sources, instrumenter);
  Progress progress(units.size());
  for (size_t index = 0; index < units.size(); ++index) {
    progress.show(index, shown_path(units[index].entry->source.native()));
    surveyor.add_unit(units[index]);
  }
  std::vector<const CompileEntry*> entries;
  for (const CompileEntry& entry : images.front().database().entries) entries.push_back(&entry);
  for (const std::string& path : sources.files)
    surveyor.add_if_missing(path, sources.named.contains(path), entries);
  return surveyor.finish();
}

}  // namespace manx::mutate
