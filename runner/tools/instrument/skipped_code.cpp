#include "tools/instrument/skipped_code.hpp"

#include <fmt/format.h>

#include <set>
#include <utility>

#include "support/text.hpp"
#include "tools/instrument/source_map.hpp"
#include "tools/instrument/source_text.hpp"

namespace manx::instrument {
namespace {

constexpr std::string_view line_mark = "manx_0skipped_";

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
    if (std::exchange(last_line, line) != line) lines_.push_back({path, {line, token.range}, false});
    lines_.back().line.code.end = token.range.end;
    // A line with none of these is an attribute, or the brace of an extern "C".
    lines_.back().has_code |=
        contains(" ; && || ? if while switch case ", fmt::format(" {} ", token.range.in(source.text())));
  }
}

std::map<std::string, SkippedCode::Lines> SkippedCode::sort_out(const UnitFiles& unit,
                                                                Instrumenter& instrumenter) {
  std::erase_if(lines_, [](const SkippedLine& line) { return !line.has_code; });
  if (lines_.empty()) return std::move(files_);
  FileEdits edits;
  for (size_t index = 0; index < lines_.size(); ++index)
    edits[lines_[index].file].insert(lines_[index].line.code.begin, fmt::format("{}{} ", line_mark, index));
  const std::string output = instrumenter.preprocess(unit, edits);
  std::set<size_t> kept;
  for (size_t at = 0; (at = output.find(line_mark, at)) != npos;) {
    at += line_mark.size();
    kept.insert(std::stoul(output.substr(at, 10)));
  }
  for (size_t index = 0; index < lines_.size(); ++index) {
    const auto& [file, line, has_code] = lines_[index];
    kept.contains(index) ? files_[file].unread.push_back(line) : files_[file].unused.push_back(line.number);
  }
  return std::move(files_);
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
