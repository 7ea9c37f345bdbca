#include "tools/paths/source/macro_uses.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <utility>

#include "support/text.hpp"
#include "tools/clang/real_path.hpp"
#include "tools/paths/source/syntax.hpp"

namespace manx::paths {
namespace {

using instrument::Range;

constexpr std::string_view separator_macro = "MANX_APART";
constexpr std::string_view expansion_opening = "manx_expansion_begins_";
constexpr std::string_view expansion_closing = "manx_expansion_ends";

bool stands_for_itself(CXCursor use) {
  const CXCursor macro = clang_getCursorReferenced(use);
  const std::string name = clang::spelling(use);
  return kind_of(macro) == CXCursor_MacroDefinition && offsets_of(macro).second > offsets_of(macro).first &&
         text_of(macro) == fmt::format("{0} {0}", name);
}

// A _Pragma comes out as a line of its own, and so does a marker that says where tokens were written.
std::string on_one_line(std::string_view expansion) {
  constexpr std::string_view pragma = "#pragma ";
  std::string text = " ";
  std::string code;
  for (const std::string_view line : split(expansion, "\r\n")) {
    if (!line.starts_with('#')) code.append(line) += ' ';
    if (!line.starts_with(pragma)) continue;
    text += with_word_before_arguments(std::exchange(code, ""), separator_macro);
    text += fmt::format("_Pragma({}) ", quote(line.substr(pragma.size())));
  }
  return text + with_word_before_arguments(code, separator_macro);
}

std::map<size_t, std::string> expansions_in(std::string_view output) {
  std::map<size_t, std::string> expansions;
  for (size_t at = 0; (at = output.find(expansion_opening, at)) != npos;) {
    at += expansion_opening.size();
    size_t number = 0;
    const std::string_view rest(std::from_chars(output.begin() + at, output.end(), number).ptr, output.end());
    if (const size_t size = rest.find(expansion_closing); size != npos)
      expansions.try_emplace(number, on_one_line(rest.substr(0, size)));
  }
  return expansions;
}

}  // namespace

MacroUses find_macro_uses(const clang::Unit& unit, const std::set<std::string>& files) {
  std::map<CXFile, std::vector<CXCursor>> by_file;
  for (const CXCursor cursor : clang::children(unit.root())) {
    if (kind_of(cursor) != CXCursor_MacroExpansion) continue;
    CXFile file = nullptr;
    clang_getExpansionLocation(clang_getCursorLocation(cursor), &file, nullptr, nullptr, nullptr);
    if (file != nullptr) by_file[file].push_back(cursor);
  }
  MacroUses uses;
  for (auto& [file, cursors] : by_file) {
    const std::string path = clang::real_path(clang::take(clang_getFileName(file)));
    if (!files.contains(path)) continue;
    size_t size = 0;
    const char* bytes = clang_getFileContents(unit.get(), file, &size);
    std::vector<Range> ranges;
    for (const CXCursor cursor : cursors) {
      if (clang::spelling(cursor) == separator_macro || stands_for_itself(cursor)) continue;
      // A macro may stand for the name of another, which then takes the arguments that follow.
      const auto [begin, end] = offsets_of(cursor);
      ranges.push_back(
          {begin, std::max(end, begin + size_of_macro_use(std::string_view(bytes, size).substr(begin)))});
    }
    std::ranges::sort(ranges);
    std::vector<Range>& outermost = uses[path];
    for (const Range range : ranges) {
      if (outermost.empty() || outermost.back().end <= range.begin) outermost.push_back(range);
    }
  }
  return uses;
}

std::vector<Range> uses_at_sites(const Function& function, const MacroUses& uses) {
  const auto in_file = uses.find(function.file);
  if (in_file == uses.end()) return {};
  std::set<Range> found;
  for (const ProbeSite& site : function.sites) {
    for (const size_t offset : {site.begin, site.end}) {
      for (auto use = std::ranges::lower_bound(in_file->second, offset, {}, &Range::end);
           use != in_file->second.end() && use->begin <= offset; ++use)
        found.insert(*use);
    }
  }
  return {found.begin(), found.end()};
}

std::map<std::string, ExpandedFile> expand(const MacroUses& uses, const instrument::UnitFiles& unit,
                                           instrument::Instrumenter& tool) {
  instrument::FileEdits edits;
  size_t number = 0;
  for (const auto& [file, ranges] : uses) {
    for (const Range range : ranges)
      edits[file].wrap(range, fmt::format(" {}{} ", expansion_opening, number++),
                       fmt::format(" {} ", expansion_closing));
  }
  const std::map<size_t, std::string> expansions = expansions_in(tool.preprocess(unit, edits));

  std::map<std::string, ExpandedFile> files;
  number = 0;
  for (const auto& [file, ranges] : uses) {
    const std::string original = clang::read_source(file);
    ExpandedFile& expanded = files[file];
    size_t copied = 0;
    for (const Range range : ranges) {
      const auto expansion = expansions.find(number++);
      // A directive among the arguments must stay a line of its own.
      if (expansion == expansions.end() || contains(range.in(original), "\n#")) continue;
      expanded.text += Range{copied, range.begin}.in(original);
      expanded.expansions.push_back({expanded.text.size(), expanded.text.size() + expansion->second.size()});
      expanded.text += expansion->second;
      expanded.text.append(static_cast<size_t>(std::ranges::count(range.in(original), '\n')), '\n');
      copied = range.end;
    }
    expanded.text += original.substr(copied);
  }
  return files;
}

clang::Unit parse_expanded(const clang::Parsing& parsing, const std::map<std::string, ExpandedFile>& files) {
  std::vector<CXUnsavedFile> texts;
  for (const auto& [file, expanded] : files)
    texts.push_back({file.c_str(), expanded.text.data(), expanded.text.size()});
  std::vector<std::string> flags = parsing.flags;
  flags.insert(flags.end(), {"-ferror-limit=0", option_for_expansions});
  return {parsing.file, flags, texts, 0};
}

}  // namespace manx::paths
