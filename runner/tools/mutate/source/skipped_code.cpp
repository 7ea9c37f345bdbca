#include "tools/mutate/source/skipped_code.hpp"

#include <fmt/format.h>

#include <set>
#include <utility>

#include "support/text.hpp"

namespace manx::mutate {
namespace {

constexpr std::string_view line_mark = "manx_0skipped_";

}  // namespace

void SkippedCode::add_file(const std::string& path, const instrument::SourceMap& source,
                           const SourceText& text) {
  files_.try_emplace(path);
  int last_line = 0;
  for (const instrument::Token& token : source.tokens_in({0, source.text().size()})) {
    if (token.skipped_block == 0 || token.is_directive) continue;
    const int line = text.line_of(token.range.begin);
    if (std::exchange(last_line, line) != line)
      lines_.push_back({path, token.skipped_block, line, token.range, false});
    lines_.back().code.end = token.range.end;
    lines_.back().has_statement |= token.range.in(source.text()) == ";";
  }
}

std::map<std::string, SkippedCode::Lines> SkippedCode::sort_out(const instrument::UnitFiles& unit,
                                                                instrument::Instrumenter& instrumenter) {
  // What has no semicolon is an attribute, or the brace of an extern "C".
  std::erase_if(lines_, [](const SkippedLine& line) { return !line.has_statement; });
  if (lines_.empty()) return std::move(files_);
  instrument::FileEdits edits;
  for (size_t index = 0; index < lines_.size(); ++index)
    edits[lines_[index].file].insert(lines_[index].code.begin, fmt::format("{}{} ", line_mark, index));
  const std::string output = instrumenter.preprocess(unit, edits);
  std::set<size_t> kept;
  for (size_t at = 0; (at = output.find(line_mark, at)) != npos;) {
    at += line_mark.size();
    kept.insert(std::stoul(output.substr(at, 10)));
  }
  std::set<std::pair<std::string, size_t>> named_blocks;
  for (size_t index = 0; index < lines_.size(); ++index) {
    const SkippedLine& line = lines_[index];
    if (!kept.contains(index)) {
      files_[line.file].unused.push_back(line.number);
    } else if (named_blocks.emplace(line.file, line.block).second) {
      files_[line.file].unread.push_back(line.code);
    }
  }
  return std::move(files_);
}

}  // namespace manx::mutate
