// source_map.hpp: where the nodes of libclang's tree lie in a file's text, and whether text can be put around
// them.
//
// libclang gives a node that a macro wrote the place of the macro's use. Such a node can be wrapped only if
// it is all that the use expands to, or if it was written whole in one argument.
#pragma once
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "tools/instrument/parsed_unit.hpp"

namespace manx::instrument {

struct Token {
  Range range;
  CXTokenKind kind = CXToken_Punctuation;
  bool is_directive = false;  // a part of one
  size_t skipped_block = 0;   // counted from 1, if an #if leaves it out
};

struct Node {
  CXCursor cursor;
  Range range;            // empty if it has no text in this file
  bool is_exact = false;  // its range expands to this node, and to nothing more
  std::vector<Node> children;

  [[nodiscard]] CXCursorKind kind() const { return cursor.kind; }
};

// One file of a parsed unit, which must outlive it.
class SourceMap {
 public:
  // `macro_uses` are the file's cursors of the kind CXCursor_MacroExpansion.
  SourceMap(const ParsedUnit& unit, CXFile file, std::span<const CXCursor> macro_uses);

  [[nodiscard]] std::string_view text() const { return text_; }
  [[nodiscard]] std::span<const Token> comments() const { return comments_; }
  // Without the comments.
  [[nodiscard]] std::span<const Token> tokens_in(Range range) const;

  // As libclang gives it, which is right for a directive or a macro's use.
  [[nodiscard]] Range extent_of(CXSourceRange extent) const;

  // A declaration with all that it holds.
  [[nodiscard]] Node tree_of(CXCursor declaration) const;

  [[nodiscard]] bool is_macro_use(Range range) const;

  // The one token of code in `gap` that no macro within `whole` takes. Null if there is none, or several.
  [[nodiscard]] const Token* lone_token(Range gap, Range whole) const;

 private:
  struct MacroUse {
    Range range;
    size_t outer;  // the use in whose arguments it stands, or npos
  };

  void read_tokens(CXTranslationUnit unit);
  // The innermost that has the offset strictly inside it.
  [[nodiscard]] const MacroUse* use_around(size_t offset) const;
  [[nodiscard]] const MacroUse* use_at(size_t begin) const;
  [[nodiscard]] bool is_one_argument(Range range) const;
  [[nodiscard]] Range with_whole_uses(Range range) const;
  [[nodiscard]] Node read_node(CXCursor cursor) const;
  void mark_exact(Node& node, bool begins_exactly, bool ends_exactly) const;

  CXFile file_;
  std::string_view text_;
  std::vector<Token> tokens_;
  std::vector<Token> comments_;
  std::vector<MacroUse> uses_;
  std::vector<size_t> use_ends_;
};

}  // namespace manx::instrument
