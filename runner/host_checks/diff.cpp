#include "host_checks/diff.hpp"

#include <fmt/format.h>

#include <algorithm>
// Up to dtl 1.20 this function is marked const by mistake, which GCC 15 and Clang 19 refuse though nothing
// calls it. With this macro, the "const" falls on a result.
#define enableTrivial() \
  enableTrivial();      \
  auto enable_trivial() -> void
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wignored-qualifiers"
#include <dtl/dtl.hpp>
#pragma GCC diagnostic pop
#undef enableTrivial

#include "format/values.hpp"
#include "support/text.hpp"

namespace manx {
namespace {

using Lines = std::vector<std::string_view>;

constexpr size_t max_diff_rows = 40;
constexpr size_t max_lines_compared = 1000;  // from the first that differs; the work is their square
constexpr size_t max_row_bytes = 160;

// Each keeps its end.
Lines lines_in(std::string_view text) {
  Lines lines;
  for (; !text.empty(); text.remove_prefix(lines.back().size()))
    lines.push_back(text.substr(0, std::min(text.find('\n'), text.size() - 1) + 1));
  return lines;
}

std::string without_returns(std::string_view text) {
  std::string rest(text);
  std::erase(rest, '\r');
  return rest;
}

bool is_text(std::string_view bytes) {
  const std::string rest = without_returns(bytes);
  return printable(rest) == rest;
}

// What cannot be seen is spelt out.
std::string shown_line(std::string_view line, size_t from) {
  const bool has_end = line.ends_with('\n');
  if (has_end) line.remove_suffix(1);
  std::string shown = from != 0 && line.size() > max_row_bytes ? "..." : "";
  if (!shown.empty()) line.remove_prefix(std::min(from, line.size()));
  shown += printable(line.substr(0, max_row_bytes));
  if (line.size() > max_row_bytes) return shown + "...";
  return shown + (!has_end                                      ? " (no line end)"
                  : line.ends_with(' ') || line.ends_with('\t') ? "(line end)"
                                                                : "");
}

std::vector<std::string> differing_lines(std::string_view expected, std::string_view actual) {
  const auto same_bytes = static_cast<size_t>(std::ranges::mismatch(expected, actual).in1 - expected.begin());
  const size_t column = same_bytes - (expected.substr(0, same_bytes).rfind('\n') + 1);
  const Lines all[] = {lines_in(expected), lines_in(actual)};
  const auto same = static_cast<size_t>(std::ranges::mismatch(all[0], all[1]).in1 - all[0].begin());
  const size_t first = same - std::min<size_t>(same, dtl::DTL_CONTEXT_SIZE);
  const auto window = [&](const Lines& lines) {
    return Lines(lines.data() + first, lines.data() + std::min(lines.size(), first + max_lines_compared));
  };
  Lines before = window(all[0]);
  Lines after = window(all[1]);
  // Where the windows cut, lines that have only moved would seem to differ.
  if (std::min(before.size(), after.size()) == max_lines_compared) {
    for (Lines* lines : {&before, &after}) {
      const Lines& other = lines == &before ? after : before;
      const auto last = std::find(lines->rbegin(), lines->rbegin() + max_diff_rows, other.back());
      if (last != lines->rbegin() + max_diff_rows) lines->erase(last.base(), lines->end());
    }
  }
  dtl::Diff<std::string_view, Lines> diff(before, after);
  diff.compose();
  diff.composeUnifiedHunks();

  std::vector<std::string> rows;
  for (const auto& hunk : diff.getUniHunks()) {
    rows.push_back(fmt::format("@@ line {}", first + static_cast<size_t>(std::max(hunk.a, 1LL))));
    for (const auto* part : {&hunk.common[0], &hunk.change, &hunk.common[1]}) {
      for (const auto& [line, edit] : *part) {
        const char mark = edit.type == dtl::SES_ADD ? '+' : edit.type == dtl::SES_DELETE ? '-' : ' ';
        rows.push_back(mark + shown_line(line, column - std::min(column, max_row_bytes / 2)));
      }
    }
  }
  return rows;
}

std::vector<std::string> differing_bytes(std::string_view expected, std::string_view actual) {
  constexpr size_t width = 16;
  std::vector<std::string> rows;
  for (size_t at = 0; at < std::max(expected.size(), actual.size()) && rows.size() <= max_diff_rows;
       at += width) {
    const std::string_view old_row = expected.substr(std::min(at, expected.size()), width);
    const std::string_view new_row = actual.substr(std::min(at, actual.size()), width);
    if (old_row == new_row) continue;
    if (!old_row.empty()) rows.push_back(fmt::format("-{:06x}  {}", at, show_hex(old_row)));
    if (!new_row.empty()) rows.push_back(fmt::format("+{:06x}  {}", at, show_hex(new_row)));
  }
  return rows;
}

}  // namespace

std::string show_difference(std::string_view expected, std::string_view actual) {
  const bool are_text = is_text(expected) && is_text(actual);
  if (are_text && without_returns(expected) == without_returns(actual)) {
    return "\n    note      only the line ends differ: if git changed them, mark the folder -text in "
           ".gitattributes";
  }
  if (expected.starts_with("\xef\xbb\xbf") && expected.substr(3) == actual)
    return "\n    note      the file only starts with a byte-order mark: save it without one";
  std::vector<std::string> rows = (are_text ? differing_lines : differing_bytes)(expected, actual);
  if (rows.size() > max_diff_rows) {
    rows.resize(max_diff_rows);
    rows.emplace_back("... and more");
  }
  std::string text;
  for (const std::string& row : rows) text += "\n    " + row;
  return text;
}

}  // namespace manx
