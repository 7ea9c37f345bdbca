// body_expressions.cpp: the part of BodyReader that follows expressions.
#include <algorithm>

#include "support/text.hpp"
#include "tools/paths/source/body_reader.hpp"
#include "tools/paths/source/declarations.hpp"

namespace manx::paths {
namespace {

// For Function::calls, where the callee depends on a template's parameters.
std::string unresolved_name_of(CXCursor callee) {
  std::string name = text_of(callee);
  if (name.ends_with('>') && name.rfind('<') != npos) name.resize(name.rfind('<'));
  if (name.starts_with("this->")) name.erase(0, 6);
  const size_t colons = name.rfind("::");
  if (colons != npos) name.erase(0, colons + 2);
  if (name.starts_with("template ")) name.erase(0, 9);
  if (colons == npos) return name;
  for (const CXCursor part : clang::children(callee)) {
    CXCursor scope = clang_getCursorReferenced(part);
    if (kind_of(part) == CXCursor_TypeRef)
      scope = clang_getTypeDeclaration(clang_getCanonicalType(clang_getCursorType(part)));
    if (is_class(scope)) return id_of(pattern_of(scope)) + qualifier_end + name;
  }
  return "";
}

}  // namespace

void BodyReader::value(CXCursor cursor) {
  const Level level(*this, cursor);
  const CXCursorKind kind = kind_of(cursor);
  if (kind == CXCursor_LambdaExpr) return inner_definitions_.push_back(cursor);
  // The operands of sizeof and noexcept are never evaluated.
  if (kind == CXCursor_UnaryExpr || clang_isExpression(kind) == 0) return;
  if (kind == CXCursor_BinaryOperator || kind == CXCursor_UnaryOperator) {
    if (const std::optional<CXCursor> logic = logic_in(cursor)) return logical_value(*logic);
  }
  const Cursors parts = clang::children(cursor);
  if (kind == CXCursor_ConditionalOperator) return choice(parts[0], parts[1], parts[2]);
  if (kind == CXCursor_StmtExpr) return statement(parts.front());
  if (parts.size() == 4 && is_short_choice(cursor)) return choice(parts[0], clang_getNullCursor(), parts[3]);
  if (kind == CXCursor_BinaryOperator && is_comparison(cursor)) {
    note_comparison(parts[0], parts[1], relation_of(cursor, false));
    note_comparison(parts[1], parts[0], relation_of(cursor, true));
  }
  for (const CXCursor part : parts) value(part);
  if (kind == CXCursor_CallExpr) call(cursor, parts);
  if (kind == CXCursor_CXXThrowExpr) throw_expression(cursor, parts);
}

void BodyReader::logical_value(CXCursor logic) {
  const Point if_true = sketch_.new_point();
  const Point if_false = sketch_.new_point();
  predicate(logic, if_true, if_false, true);
  sketch_.enter(if_true);
  sketch_.enter(if_false);
}

void BodyReader::choice(CXCursor test, CXCursor first_arm, CXCursor second_arm) {
  const Point first = sketch_.new_point();
  const Point second = sketch_.new_point();
  const Point after = sketch_.new_point();
  const std::optional<size_t> site = predicate(test, first, second);
  if (site && clang_Cursor_isNull(first_arm) != 0) function_.sites[*site].kind = SiteKind::kept_condition;
  sketch_.enter(first);
  value(first_arm);
  sketch_.jump(after);
  sketch_.enter(second);
  value(second_arm);
  sketch_.enter(after);
}

void BodyReader::call(CXCursor cursor, const Cursors& parts) {
  CXCursor callee = clang_getCursorReferenced(cursor);
  if (is_function(callee)) {
    function_.calls.insert({id_of(callee), id_of(pattern_of(callee))});
    function_.returns_twice |= clang::spelling(callee).ends_with("setjmp");
  } else if (function_.is_template && !parts.empty()) {
    function_.calls.insert(unresolved_name_of(parts.front()));
    // Its arguments depend on the template's parameters, as those of assert do.
    const CXCursor candidates = clang_getCursorReferenced(bare(parts.front()));
    if (clang_getNumOverloadedDecls(candidates) == 1) callee = clang_getOverloadedDecl(candidates, 0);
  }
  if (!is_function(callee) || !clang::never_returns(callee)) return;
  add_site(SiteKind::stop, cursor);
  sketch_.end(Ending::stops);
}

void BodyReader::throw_expression(CXCursor cursor, const Cursors& parts) {
  const std::string type =
      parts.empty() ? "what it caught" : exception_type_of(clang_getCursorType(parts.front()));
  if (std::ranges::count(caught_types_, type) + std::ranges::count(caught_types_, "...") == 0)
    function_.raises.insert(type);
  // An arm of ?: may throw only if it is nothing but a throw.
  const auto around = std::find_if(open_.rbegin() + 1, open_.rend(), [](CXCursor it) {
    return kind_of(it) != CXCursor_ParenExpr && kind_of(it) != CXCursor_UnexposedExpr;
  });
  const bool is_arm = around != open_.rend() && kind_of(*around) == CXCursor_ConditionalOperator;
  add_site(SiteKind::stop, is_arm && !parts.empty() ? parts.front() : cursor);
  sketch_.end(Ending::throws, type);
}

void BodyReader::note_comparison(CXCursor subject, CXCursor constant, std::string relation) {
  const std::optional<Constant> limit = constant_of(constant);
  if (!limit || constant_of(subject)) return;
  subject = bare(subject);
  const bool is_name = kind_of(subject) == CXCursor_DeclRefExpr;
  // No test chooses the values of a loop's own counter.
  if (is_name && is_in_loop_head_ && kind_of(clang_getCursorReferenced(subject)) == CXCursor_VarDecl) return;
  Variable variable{is_name ? short_name_of(subject) : text_of(subject),
                    value_type_of(clang_getCursorType(subject))};
  using enum ValueType::Kind;
  if (variable.type.kind == integer || variable.type.kind == real || variable.type.kind == enumeration)
    function_.comparisons.push_back({std::move(variable), std::move(relation), limit->whole, limit->real});
}

}  // namespace manx::paths
