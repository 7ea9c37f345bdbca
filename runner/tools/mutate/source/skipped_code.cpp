#include "tools/mutate/source/skipped_code.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <memory>
#include <set>
#include <span>
#include <utility>

#include "support/text.hpp"

namespace manx::mutate {
namespace {

constexpr std::string_view line_mark = "manx_0skipped_";

}  // namespace

void SkippedCode::add_file(const std::string& path, const instrument::ParsedUnit& unit, CXFile file,
                           const instrument::SourceMap& source, const SourceText& text) {
  files_.try_emplace(path);
  const std::unique_ptr<CXSourceRangeList, decltype(&clang_disposeSourceRangeList)> list(
      clang_getSkippedRanges(unit.unit().get(), file), clang_disposeSourceRangeList);
  for (const CXSourceRange skipped : std::span(list->ranges, list->count)) {
    ++block_count_;
    int last_line = 0;
    bool is_directive = false;
    for (const instrument::Token& token : source.tokens_in(source.extent_of(skipped))) {
      const int line = text.line_of(token.range.begin);
      const std::string_view word = token.range.in(source.text());
      if (std::exchange(last_line, line) != line) {
        if (line == 1 || !text.line(line - 1).ends_with('\\')) is_directive = word == "#";
        if (!is_directive) lines_.push_back({path, block_count_, line, token.range, false});
      }
      if (is_directive) continue;
      lines_.back().code.end = token.range.end;
      lines_.back().has_statement |= word == ";";
    }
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
  std::set<size_t> named_blocks;
  for (size_t index = 0; index < lines_.size(); ++index) {
    const SkippedLine& line = lines_[index];
    if (!kept.contains(index)) {
      files_[line.file].unused.push_back(line.number);
    } else if (named_blocks.insert(line.block).second) {
      files_[line.file].unread.push_back(line.code);
    }
  }
  for (auto& [path, lines] : files_) std::ranges::sort(lines.unused);
  return std::move(files_);
}

}  // namespace manx::mutate
