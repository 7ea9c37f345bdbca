#include "tools/paths/source/initializers.hpp"

#include <optional>
#include <string>

#include "tools/paths/source/syntax.hpp"

namespace manx::paths {
namespace {

bool is_branching_statement(CXCursorKind kind) {
  return kind == CXCursor_IfStmt || kind == CXCursor_SwitchStmt || kind == CXCursor_WhileStmt ||
         kind == CXCursor_ForStmt || kind == CXCursor_CXXForRangeStmt || kind == CXCursor_CXXTryStmt;
}

// What the choice, loop or logical operator depends on, if it is one.
std::optional<CXCursor> test_of(CXCursor cursor, const std::vector<CXCursor>& parts) {
  const CXCursorKind kind = kind_of(cursor);
  if (kind == CXCursor_ConditionalOperator || is_short_choice(cursor)) return parts.front();
  if (kind == CXCursor_DoStmt) return parts.back();
  return kind == CXCursor_BinaryOperator ? logic_in(cursor) : std::nullopt;
}

// libclang leaves out the init-statement of a switch and of a loop over a range, but its variables are used.
void add_variables_of_heads(CXCursor parent, CXCursorKind kind, std::vector<CXCursor>& found) {
  for (const CXCursor statement : outermost_within(parent, kind)) {
    const size_t begin = offsets_of(statement).first;
    const size_t end = offsets_of(clang::children(statement).front()).first;
    const std::string file = clang::locate(statement).file;
    for (const CXCursor use : outermost_within(statement, CXCursor_DeclRefExpr)) {
      const CXCursor variable = clang_getCursorReferenced(use);
      const clang::Location place = clang::locate(variable);
      if (begin < place.offset && place.offset < end && place.file == file) found.push_back(variable);
    }
    add_variables_of_heads(statement, kind, found);
  }
}

}  // namespace

std::vector<CXCursor> decisions_in_initializer(CXCursor declaration) {
  std::vector<CXCursor> decisions;
  const CXCursor initializer = run_time_initializer_of(declaration);
  if (clang_Cursor_isNull(initializer) != 0) return decisions;
  for (std::vector waiting{initializer}; !waiting.empty();) {
    const CXCursor cursor = waiting.back();
    waiting.pop_back();
    const CXCursorKind kind = kind_of(cursor);
    // The operands of sizeof and noexcept are never evaluated.
    if (kind == CXCursor_LambdaExpr || kind == CXCursor_UnaryExpr) continue;
    const std::vector<CXCursor> parts = clang::children(cursor);
    const std::optional<CXCursor> test = test_of(cursor, parts);
    const std::optional<bool> fixed = test ? fixed_truth_of(*test) : std::nullopt;
    if (is_branching_statement(kind) || (test && !fixed && has_run_time_part(*test)))
      decisions.push_back(cursor);
    if (fixed && kind == CXCursor_ConditionalOperator) {
      waiting.push_back(parts[*fixed ? 1 : 2]);
    } else {
      waiting.insert(waiting.end(), parts.begin(), parts.end());
    }
  }
  return decisions;
}

std::vector<CXCursor> declarations_off_paths(CXCursor function) {
  std::vector<CXCursor> found = outermost_within(function, CXCursor_VarDecl);
  std::erase_if(found, [](CXCursor it) { return clang_Cursor_hasVarDeclGlobalStorage(it) != 1; });
  for (const CXCursorKind kind : {CXCursor_SwitchStmt, CXCursor_CXXForRangeStmt})
    add_variables_of_heads(function, kind, found);
  for (const CXCursor part : clang::children(function)) {
    if (kind_of(part) == CXCursor_ParmDecl) found.push_back(part);
    if (kind_of(part) != CXCursor_VariableRef) continue;
    const CXCursor variable = clang_getCursorReferenced(part);
    if (clang_equalLocations(clang_getCursorLocation(variable), clang_getCursorLocation(part)) != 0)
      found.push_back(variable);
  }
  return found;
}

}  // namespace manx::paths
