#include "tools/paths/source/mark_finder.hpp"

#include <algorithm>

#include "support/shown_path.hpp"
#include "support/text.hpp"

namespace manx::paths {
namespace {

struct MarkComment {
  std::string text;
  int line = 0;
  int next_line = 0;  // that has code
};

bool is_skipped(const clang::Unit& unit, CXFile file, int line) {
  const std::unique_ptr<CXSourceRangeList, decltype(&clang_disposeSourceRangeList)> list(
      clang_getSkippedRanges(unit.get(), file), clang_disposeSourceRangeList);
  return std::ranges::any_of(std::span(list->ranges, list->count), [&](CXSourceRange range) {
    return LineRange{clang::locate(clang_getRangeStart(range)).line,
                     clang::locate(clang_getRangeEnd(range)).line}
        .holds(line);
  });
}

// A mark takes in the // comments on the lines straight after it.
std::vector<MarkComment> find_mark_comments(const clang::Unit& unit, CXFile file) {
  size_t size = 0;
  const char* bytes = clang_getFileContents(unit.get(), file, &size);
  if (end_of_mark_opening({bytes, size}) == npos) return {};
  CXToken* tokens = nullptr;
  unsigned count = 0;
  clang_tokenize(unit.get(),
                 clang_getRange(clang_getLocationForOffset(unit.get(), file, 0),
                                clang_getLocationForOffset(unit.get(), file, static_cast<unsigned>(size))),
                 &tokens, &count);
  std::vector<MarkComment> comments;
  size_t first_open = 0;
  int last_line = 0;
  for (const CXToken token : std::span(tokens, count)) {
    const bool is_comment = clang_getTokenKind(token) == CXToken_Comment;
    if (!is_comment && first_open == comments.size()) continue;
    const int line = clang::locate(clang_getTokenLocation(unit.get(), token)).line;
    const std::string text = clang::take(clang_getTokenSpelling(unit.get(), token));
    if (!is_comment) {
      while (first_open != comments.size()) comments[first_open++].next_line = line;
    } else if (end_of_mark_opening(text) != npos) {
      comments.push_back({text, line});
      last_line = text.starts_with("//") ? line : 0;
    } else if (first_open != comments.size() && line == last_line + 1 && text.starts_with("//")) {
      comments.back().text += '\n' + text;
      last_line = line;
    }
  }
  clang_disposeTokens(unit.get(), tokens, count);
  return comments;
}

}  // namespace

void attach_marks(const clang::Unit& unit, CXFile file, const std::string& path,
                  std::span<Function> functions, bool has_all_functions, bool may_be_for_another_form) {
  for (const MarkComment& comment : find_mark_comments(unit, file)) {
    if (is_skipped(unit, file, comment.line)) continue;
    Function* owner = nullptr;
    // A lambda follows the function that it stands in.
    for (Function& function : functions) {
      const bool is_just_below = !function.is_lambda && function.lines.first == comment.next_line;
      if (function.file == path &&
          (function.lines.holds(comment.line) || (is_just_below && owner == nullptr)))
        owner = &function;
    }
    const Place place{shown_path(path), comment.line};
    if (owner == nullptr && (!has_all_functions || may_be_for_another_form)) continue;
    if (owner == nullptr)
      throw InputError(place, "the mark belongs to no function",
                       "put it in the function's definition, or just above that");
    try {
      owner->marks.push_back(read_mark(comment.text, owner->graph, place));
    } catch (const InputError&) {
      if (!may_be_for_another_form) throw;
    }
  }
}

}  // namespace manx::paths
