#include "tools/instrument/skipped_code.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <utility>

#include "support/text.hpp"
#include "tools/instrument/source_map.hpp"
#include "tools/instrument/source_text.hpp"

namespace manx::instrument {
namespace {

constexpr std::string_view line_mark = "manx_0skipped_";
constexpr std::string_view end_mark = " manx_0end";

// Text with no statement and no decision is an attribute, or the brace of an extern "C".
bool has_code(std::string_view text) { return contains(text, ";") || count_decisions(text) != 0; }

}  // namespace

void SkippedCode::add_file(const std::string& path, const ParsedUnit& unit) {
  Lines& lines = files_[path];
  CXFile file = unit.unit().file_named(path);
  // Only the user's compiler includes it.
  if (file == nullptr) {
    lines.unread = lines_with_statements(path);
    return;
  }
  const SourceMap source(unit, file, {});
  const SourceText text{std::string(source.text())};
  int last_line = 0;
  for (const Token& token : source.tokens_in({0, source.text().size()})) {
    if (token.skipped_block == 0 || token.is_directive) continue;
    const int line = text.line_of(token.range.begin);
    if (std::exchange(last_line, line) != line)
      lines_.push_back({path, {line, token.range}, token.kind == CXToken_Identifier});
    SkippedLine& own = lines_.back();
    const std::string_view word = token.range.in(source.text());
    own.line.code.end = token.range.end;
    own.has_code |= token.kind != CXToken_Literal && has_code(word);
    if (word == "(") ++own.open_parentheses;
    if (word == ")") --own.open_parentheses;
  }
}

std::map<std::string, SkippedCode::Lines> SkippedCode::sort_out(const UnitFiles& unit,
                                                                Instrumenter& instrumenter) {
  // Any other line may be the use of a macro that has code.
  std::erase_if(lines_, [](const SkippedLine& line) {
    return !line.has_code && (!line.starts_with_name || line.open_parentheses != 0);
  });
  if (lines_.empty()) return std::move(files_);
  FileEdits edits;
  for (size_t index = 0; index < lines_.size(); ++index) {
    const SkippedLine& skipped = lines_[index];
    edits[skipped.file].wrap(skipped.line.code, fmt::format("{}{} ", line_mark, index),
                             std::string(skipped.has_code ? "" : end_mark));
  }
  const std::string output = instrumenter.preprocess(unit, edits);
  std::set<size_t> kept;
  for (size_t at = 0; (at = output.find(line_mark, at)) != npos;) {
    at += line_mark.size();
    const size_t index = std::stoul(output.substr(at, 10));
    if (index < lines_.size() && (lines_[index].has_code || has_code(std::string_view(output).substr(
                                                                at, output.find(end_mark, at) - at))))
      kept.insert(index);
  }
  for (size_t index = 0; index < lines_.size(); ++index) {
    const SkippedLine& skipped = lines_[index];
    if (kept.contains(index)) {
      files_[skipped.file].unread.push_back(skipped.line);
    } else if (skipped.has_code) {
      files_[skipped.file].unused.push_back(skipped.line.number);
    }
  }
  return std::move(files_);
}

size_t count_decisions(std::string_view text) {
  constexpr std::string_view keywords[] = {"if", "for", "while", "switch", "case", "catch"};
  size_t count = 0;
  for (size_t at = 0; at < text.size(); ++at) {
    const std::string_view word = word_at(text, at);
    const std::string_view pair = text.substr(at, 2);
    if (text[at] == '?' || pair == "&&" || pair == "||" || std::ranges::count(keywords, word) != 0) ++count;
    if (!word.empty()) at += word.size() - 1;
  }
  return count;
}

std::vector<SkippedCode::Line> lines_with_statements(const std::string& path) {
  const SourceText text(clang::read_source(path));
  std::vector<SkippedCode::Line> lines;
  for (int number = 1; number <= text.line_count(); ++number) {
    if (contains(text.line(number), ";")) lines.push_back({number, text.range_of_line(number)});
  }
  return lines;
}

}  // namespace manx::instrument
