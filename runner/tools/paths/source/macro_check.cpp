#include "tools/paths/source/macro_check.hpp"

#include <algorithm>
#include <span>
#include <utility>
#include <vector>

#include "linker/compiler_command.hpp"
#include "support/error.hpp"
#include "support/shown_path.hpp"
#include "tools/clang/real_path.hpp"
#include "tools/instrument/skipped_code.hpp"
#include "tools/instrument/source_map.hpp"
#include "tools/instrument/source_text.hpp"
#include "tools/paths/source/macro_definitions.hpp"
#include "tools/paths/source/macro_uses.hpp"
#include "tools/paths/source/program_reader.hpp"

namespace manx::paths {
namespace {

using instrument::ParsedUnit;
using instrument::Range;
using instrument::SourceText;
using instrument::Token;

MacroDefinitions definitions_of_compiler(const CompileEntry& entry) {
  std::vector<std::string> words = without_outputs(clang::plain_command(entry));
  words.insert(words.end(), {"-w", "-E", "-dD"});
  const CapturedRun run = run_captured(words, entry.folder);
  if (run.status == 0) return read_definitions(run.output);
  throw InputError({shown_path(entry.source.native())}, "the compiler cannot list the macros of this file",
                   "build the image again");
}

MacroDefinitions definitions_of_libclang(const clang::Unit& unit) {
  MacroDefinitions macros;
  for (const CXCursor cursor : clang::children(unit.root())) {
    if (cursor.kind != CXCursor_MacroDefinition ||
        clang_Location_isInSystemHeader(clang_getCursorLocation(cursor)) != 0 ||
        is_own_header(clang::locate(cursor).file))
      continue;
    CXToken* tokens = nullptr;
    unsigned count = 0;
    clang_tokenize(unit.get(), clang_getCursorExtent(cursor), &tokens, &count);
    std::string text;
    for (const CXToken token : std::span(tokens, count).subspan(std::min(count, 1U))) {
      if (clang_getTokenKind(token) != CXToken_Comment)
        text += clang::take(clang_getTokenSpelling(unit.get(), token));
    }
    clang_disposeTokens(unit.get(), tokens, count);
    macros[clang::spelling(cursor)].insert(std::move(text));
  }
  return macros;
}

// The first token, and any parentheses after it.
Range with_arguments(std::span<const Token> tokens, std::string_view text) {
  int depth = 0;
  for (const Token& token : tokens.subspan(1)) {
    if (token.range.in(text) == "(") ++depth;
    if (depth == 0) break;
    if (token.range.in(text) == ")" && --depth == 0) return {tokens.front().range.begin, token.range.end};
  }
  return tokens.front().range;
}

// To libclang such a name may be no macro at all. `around` are the uses that it knows.
std::vector<Range> uses_of(const std::set<std::string, std::less<>>& names,
                           const instrument::SourceMap& source, const std::vector<Range>& around) {
  std::vector<Range> uses;
  const std::span<const Token> tokens = source.tokens_in({0, source.text().size()});
  for (size_t index = 0; index < tokens.size(); ++index) {
    const Token& token = tokens[index];
    if (token.is_directive || token.skipped_block != 0 || !names.contains(token.range.in(source.text())) ||
        (!uses.empty() && uses.back().holds(token.range)))
      continue;
    Range use = with_arguments(tokens.subspan(index), source.text());
    const auto outer = std::ranges::upper_bound(around, use.begin, {}, &Range::end);
    if (outer != around.end() && outer->begin <= use.begin)
      use = {outer->begin, std::max(outer->end, use.end)};
    uses.push_back(use);
  }
  return uses;
}

MacroUses uses_of_differing_macros(const ParsedUnit& unit, const std::set<std::string>& files) {
  const auto names =
      differing_macros(definitions_of_compiler(*unit.files().entry), definitions_of_libclang(unit.unit()));
  MacroUses known = find_macro_uses(unit.unit(), files);
  MacroUses uses;
  for (const std::string& path : files) {
    CXFile file = unit.unit().file_named(path);
    if (file == nullptr) continue;
    std::vector<Range> found = uses_of(names, instrument::SourceMap(unit, file, {}), known[path]);
    if (!found.empty()) uses[path] = std::move(found);
  }
  return uses;
}

// libclang drops code that it cannot read, which matters only if the macros have added a decision to it.
void add_unreadable_expansions(const clang::Unit& unit, const std::map<std::string, ExpandedFile>& files,
                               const std::map<std::pair<std::string, int>, size_t>& written_decisions,
                               LinesByFile& lines) {
  unit.refuse_errors("", [&](CXDiagnostic error) {
    const clang::Location place = clang::locate(clang_getDiagnosticLocation(error));
    const auto written = written_decisions.find({clang::real_path(place.file), place.line});
    if (written == written_decisions.end()) return false;
    const std::string& path = written->first.first;
    const ExpandedFile& file = files.at(path);
    for (const Range expansion : file.expansions) {
      if (expansion.holds({place.offset, place.offset}) &&
          instrument::count_decisions(expansion.in(file.text)) > written->second)
        lines[path].insert(place.line);
    }
    return false;
  });
}

}  // namespace

void add_lines_that_macros_change(const ParsedUnit& unit, const std::set<std::string>& files,
                                  const Program& known, instrument::Instrumenter& tool, LinesByFile& lines) {
  const MacroUses uses = uses_of_differing_macros(unit, files);
  if (uses.empty()) return;
  LinesByFile lines_of_uses;
  std::map<std::pair<std::string, int>, size_t> written_decisions;  // in a use on that line
  for (const auto& [file, ranges] : uses) {
    const SourceText text(clang::read_source(file));
    for (const Range range : ranges) {
      const int line = text.line_of(range.begin);
      lines_of_uses[file].insert(line);
      const size_t count = instrument::count_decisions(range.in(text.bytes()));
      size_t& fewest = written_decisions.try_emplace({file, line}, count).first->second;
      fewest = std::min(fewest, count);
    }
  }
  const std::map<std::string, ExpandedFile> expanded = expand(uses, unit.files(), tool);
  const clang::Unit again = parse_expanded(unit.parsing(), expanded);
  add_unreadable_expansions(again, expanded, written_decisions, lines);
  const Program compiled = read_unit(again, unit.parsing(), files);
  for (const Function& function : compiled.functions) {
    const auto is_same = [&](const Function& it) {
      return it.line == function.line && it.file == function.file && it.name == function.name &&
             has_same_shape(it, function);
    };
    if (std::ranges::any_of(known.functions, is_same)) continue;
    const std::set<int>& used = lines_of_uses[function.file];
    const auto first = used.lower_bound(function.lines.first);
    const auto end = used.upper_bound(function.lines.last);
    lines[function.file].insert(first, end);
    // A macro may have given its value to a constant.
    if (first == end) lines[function.file].insert(function.line);
  }
  for (const UnreadCode& code : compiled.unread) {
    const auto is_same = [&](const UnreadCode& it) { return it.line == code.line && it.file == code.file; };
    if (std::ranges::none_of(known.unread, is_same)) lines[code.file].insert(code.line);
  }
}

}  // namespace manx::paths
