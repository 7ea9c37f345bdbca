#include "tools/instrument/source_map.hpp"

#include <algorithm>
#include <utility>

#include "support/text.hpp"

namespace manx::instrument {
namespace {

// Of the blanks between two tokens.
bool ends_line(std::string_view gap) { return std::ranges::count(gap, '\n') > std::ranges::count(gap, '\\'); }

bool has_text(const Node& node) { return node.range.begin < node.range.end; }

bool start_alike(const Node& first, const Node& second) {
  return clang_equalLocations(clang_getRangeStart(clang_getCursorExtent(first.cursor)),
                              clang_getRangeStart(clang_getCursorExtent(second.cursor))) != 0;
}

// libclang moves the end of a node to the end of the macro's use, so only the grammar can tell this.
bool ends_with_last_child(const Node& node) {
  switch (node.kind()) {
    case CXCursor_UnaryOperator:
      return !start_alike(node, node.children.back());
    case CXCursor_UnexposedExpr:
      return node.children.size() == 1 && start_alike(node, node.children.back());
    case CXCursor_BinaryOperator:
    case CXCursor_CompoundAssignOperator:
    case CXCursor_ConditionalOperator:
    case CXCursor_CStyleCastExpr:
    case CXCursor_VarDecl:
    case CXCursor_ReturnStmt:
    case CXCursor_IfStmt:
    case CXCursor_WhileStmt:
    case CXCursor_ForStmt:
    case CXCursor_CXXForRangeStmt:
    case CXCursor_CaseStmt:
    case CXCursor_DefaultStmt:
    case CXCursor_LabelStmt:
      return true;
    default:
      return false;
  }
}

bool children_overlap(const Node& node) {
  size_t end = 0;
  for (const Node& child : node.children) {
    if (!has_text(child) || clang_isExpression(child.kind()) == 0) continue;
    if (child.range.begin < end) return true;
    end = child.range.end;
  }
  return false;
}

}  // namespace

SourceMap::SourceMap(const ParsedUnit& unit, CXFile file, std::span<const CXCursor> macro_uses)
    : file_(file) {
  CXTranslationUnit parsed = unit.unit().get();
  size_t size = 0;
  const char* bytes = clang_getFileContents(parsed, file, &size);
  text_ = {bytes, size};
  read_tokens(parsed);

  std::vector<Range> ranges;
  for (const CXCursor use : macro_uses) ranges.push_back(extent_of(clang_getCursorExtent(use)));
  std::ranges::sort(ranges);
  for (const Range range : ranges) {
    if (!uses_.empty() && uses_.back().range.begin == range.begin) continue;
    const MacroUse* outer = use_around(range.begin);
    uses_.push_back({range, outer != nullptr ? static_cast<size_t>(outer - uses_.data()) : npos});
    use_ends_.push_back(range.end);
  }
  std::ranges::sort(use_ends_);
}

void SourceMap::read_tokens(CXTranslationUnit unit) {
  CXToken* tokens = nullptr;
  unsigned count = 0;
  clang_tokenize(unit,
                 clang_getRange(clang_getLocationForOffset(unit, file_, 0),
                                clang_getLocationForOffset(unit, file_, static_cast<unsigned>(text_.size()))),
                 &tokens, &count);
  size_t end = 0;
  bool starts_line = true;
  bool is_directive = false;
  for (const CXToken& token : std::span(tokens, count)) {
    Range range = extent_of(clang_getTokenExtent(unit, token));
    // A token at the start of a continued line takes in the backslash before it.
    while (range.in(text_).starts_with("\\\n") || range.in(text_).starts_with("\\\r\n"))
      range.begin = text_.find('\n', range.begin) + 1;
    starts_line |= ends_line(Range{std::exchange(end, range.end), range.begin}.in(text_));
    const CXTokenKind kind = clang_getTokenKind(token);
    if (kind != CXToken_Comment && std::exchange(starts_line, false)) is_directive = range.in(text_) == "#";
    (kind == CXToken_Comment ? comments_ : tokens_).push_back({range, kind, is_directive});
  }
  clang_disposeTokens(unit, tokens, count);

  CXSourceRangeList* skipped = clang_getSkippedRanges(unit, file_);
  for (size_t block = 0; block < skipped->count; ++block) {
    for (const Token& token : tokens_in(extent_of(skipped->ranges[block])))
      tokens_[static_cast<size_t>(&token - tokens_.data())].skipped_block = block + 1;
  }
  clang_disposeSourceRangeList(skipped);
}

std::span<const Token> SourceMap::tokens_in(Range range) const {
  const auto begin_of = [](const Token& token) { return token.range.begin; };
  const auto first = std::ranges::lower_bound(tokens_, range.begin, {}, begin_of);
  return {first, std::ranges::lower_bound(first, tokens_.end(), range.end, {}, begin_of)};
}

Range SourceMap::extent_of(CXSourceRange extent) const {
  CXFile first = nullptr;
  CXFile last = nullptr;
  unsigned begin = 0;
  unsigned end = 0;
  clang_getFileLocation(clang_getRangeStart(extent), &first, nullptr, nullptr, &begin);
  clang_getFileLocation(clang_getRangeEnd(extent), &last, nullptr, nullptr, &end);
  return clang_File_isEqual(first, file_) != 0 && clang_File_isEqual(last, file_) != 0 ? Range{begin, end}
                                                                                       : Range();
}

const SourceMap::MacroUse* SourceMap::use_around(size_t offset) const {
  const auto after =
      std::ranges::lower_bound(uses_, offset, {}, [](const MacroUse& use) { return use.range.begin; });
  for (size_t index = static_cast<size_t>(after - uses_.begin()) - 1; index != npos;
       index = uses_[index].outer) {
    if (offset < uses_[index].range.end) return &uses_[index];
  }
  return nullptr;
}

const SourceMap::MacroUse* SourceMap::use_at(size_t begin) const {
  const auto found =
      std::ranges::lower_bound(uses_, begin, {}, [](const MacroUse& use) { return use.range.begin; });
  return found != uses_.end() && found->range.begin == begin ? &*found : nullptr;
}

bool SourceMap::is_macro_use(Range range) const {
  const MacroUse* use = use_at(range.begin);
  return use != nullptr && use->range == range;
}

const Token* SourceMap::lone_token(Range gap, Range whole) const {
  const Token* found = nullptr;
  for (const Token& token : tokens_in(gap)) {
    const MacroUse* use = use_at(token.range.begin);
    if (use == nullptr) use = use_around(token.range.begin);
    if (token.is_directive || token.skipped_block != 0 || (use != nullptr && whole.holds(use->range)))
      continue;
    if (found != nullptr) return nullptr;
    found = &token;
  }
  return found;
}

bool SourceMap::is_one_argument(Range range) const {
  int depth = 0;
  for (const Token& token : tokens_in(range)) {
    const std::string_view word = token.range.in(text_);
    depth += word == "(" ? 1 : word == ")" ? -1 : 0;
    if (depth < 0 || (depth == 0 && word == ",")) return false;
  }
  return depth == 0 && range.begin < range.end;
}

Range SourceMap::with_whole_uses(Range range) const {
  for (;;) {
    const MacroUse* first = use_around(range.begin);
    const MacroUse* last = use_around(range.end);
    if (first == last && (first == nullptr || is_one_argument(range))) return range;
    // Of two uses, the later is within the other or apart from it.
    const Range use = (first == nullptr ? last : last == nullptr ? first : std::max(first, last))->range;
    range = {std::min(range.begin, use.begin), std::max(range.end, use.end)};
  }
}

Node SourceMap::read_node(CXCursor cursor) const {
  Node node{cursor, extent_of(clang_getCursorExtent(cursor))};
  for (const CXCursor child : clang::children(cursor)) node.children.push_back(read_node(child));
  if (node.range.end == 0) return node;
  // Where a macro wrote the last token of an argument, libclang gives the start of that macro.
  if (const MacroUse* use = use_at(node.range.end); use != nullptr && use_around(node.range.end) != nullptr)
    node.range.end = use->range.end;
  node.range = with_whole_uses(node.range);
  const auto is_outside = [&](const Node& child) {
    return has_text(child) && !node.range.holds(child.range);
  };
  while (const MacroUse* use = use_around(node.range.begin)) {
    // Then the macro joined its arguments with tokens of its own.
    if (std::ranges::none_of(node.children, is_outside) &&
        (is_macro_use(node.range) || !children_overlap(node)))
      break;
    node.range = use->range;
  }
  return node;
}

void SourceMap::mark_exact(Node& node, bool begins_exactly, bool ends_exactly) const {
  node.is_exact = has_text(node) && begins_exactly && ends_exactly;
  // Between the parts of an expression stand tokens of its own, which a neighbouring macro may have written.
  const auto is_parted = [&](size_t from, size_t to) {
    return from <= to && (clang_isExpression(node.kind()) == 0 || !tokens_in({from, to}).empty());
  };
  for (size_t index = 0; index < node.children.size(); ++index) {
    Node& child = node.children[index];
    const Range range = child.range;
    const auto neighbour = [&](size_t place) -> const Node* {
      if (place >= node.children.size() || !has_text(node.children[place])) return nullptr;
      const Range other = node.children[place].range;
      // It may be the work of a macro in whose arguments the child stands.
      const MacroUse* use = use_around(range.begin);
      return use != nullptr && other.holds(use->range) ? nullptr : &node.children[place];
    };
    const Node* before = neighbour(index - 1);
    const Node* after = neighbour(index + 1);
    const bool is_in_argument = is_macro_use(node.range) && node.range != range;
    const auto is_apart = [&](const Node* other) { return other == nullptr || other->range != range; };
    bool begins = use_at(range.begin) == nullptr;
    if (!begins && range.begin == node.range.begin) {
      begins = begins_exactly && start_alike(node, child);
    } else if (!begins) {
      begins = is_in_argument
                   ? is_apart(before)
                   : is_parted(before != nullptr ? before->range.end : node.range.begin, range.begin);
    }
    bool ends = !std::ranges::binary_search(use_ends_, range.end);
    if (!ends && range.end == node.range.end) {
      ends = ends_exactly && index + 1 == node.children.size() && ends_with_last_child(node);
    } else if (!ends) {
      ends = is_in_argument ? is_apart(after)
                            : is_parted(range.end, after != nullptr ? after->range.begin : node.range.end);
    }
    mark_exact(child, begins, ends);
  }
}

Node SourceMap::tree_of(CXCursor declaration) const {
  Node root = read_node(declaration);
  mark_exact(root, false, false);
  return root;
}

}  // namespace manx::instrument
