// body_expressions.cpp: the half of BodyReader that follows expressions.
#include <algorithm>

#include "support/text.hpp"
#include "tools/paths/source/body_reader.hpp"
#include "tools/paths/source/choice_order.hpp"
#include "tools/paths/source/declarations.hpp"
#include "tools/paths/source/hidden_branches.hpp"

namespace manx::paths {
namespace {

bool is_conjunction(CXCursor logic) {
  return clang_getCursorBinaryOperatorKind(logic) == CXBinaryOperator_LAnd;
}

}  // namespace

void BodyReader::value(CXCursor cursor, bool is_inverted) {
  const Level level(*this, cursor);
  const CXCursorKind kind = kind_of(cursor);
  if (kind == CXCursor_LambdaExpr) return inner_definitions_.push_back(cursor);
  // The operands of sizeof and noexcept are never evaluated.
  if (kind == CXCursor_UnaryExpr || clang_isExpression(kind) == 0) return;
  if (kind == CXCursor_BinaryOperator || kind == CXCursor_UnaryOperator) {
    if (const std::optional<CXCursor> logic = logic_in(cursor)) return logical_value(*logic, is_inverted);
  }
  const Cursors parts = clang::children(cursor);
  if (kind == CXCursor_ConditionalOperator) return choice(parts, cursor);
  if (kind == CXCursor_StmtExpr) {
    const LineRange outer = lines_;
    statement(parts.front());
    lines_ = outer;
    return;
  }
  // GNU's a ?: b shows its first operand three times.
  if (kind == CXCursor_UnexposedExpr && parts.size() == 4 &&
      clang_equalRanges(clang_getCursorExtent(parts[0]), clang_getCursorExtent(parts[1])) != 0) {
    return choice({parts[0], clang_getNullCursor(), parts[3]}, cursor);
  }
  if (kind == CXCursor_BinaryOperator && is_comparison(cursor)) {
    std::string relation =
        clang::take(clang_getBinaryOperatorKindSpelling(clang_getCursorBinaryOperatorKind(cursor)));
    note_comparison(parts[0], parts[1], relation);
    if (contains("<>", relation.substr(0, 1))) relation[0] = relation[0] == '<' ? '>' : '<';
    note_comparison(parts[1], parts[0], relation);
  }
  for (const CXCursor part : parts) value(part, is_inverted && parts.size() == 1);
  if (kind == CXCursor_CallExpr) call(cursor, parts);
  if (kind == CXCursor_CXXThrowExpr) throw_expression(parts);
  if (kind == CXCursor_CXXDeleteExpr) note_hidden(Decision::Kind::hidden);
  if (kind == CXCursor_CXXNewExpr) note_hidden(Decision::Kind::perhaps_hidden);
}

// Where only its value is used, the last operand decides nothing. GCC branches on it all the same.
void BodyReader::logical_value(CXCursor logic, bool is_inverted) {
  const Level level(*this, clang_getNullCursor());
  const Cursors parts = clang::children(logic);
  if (parts.size() == 1) return logical_value(*logic_in(parts[0]), !is_inverted);
  const Point right = sketch_.new_point();
  const Point after = sketch_.new_point();
  const Decision model{.is_inverted = is_inverted};
  is_conjunction(logic) ? condition(parts[0], right, after, model) : condition(parts[0], after, right, model);
  sketch_.enter(right);
  value(parts[1], is_inverted);
  if (!logic_in(parts[1])) note_hidden(Decision::Kind::hidden);
  sketch_.enter(after);
}

void BodyReader::choice(const Cursors& parts, CXCursor cursor) {
  const Point first = sketch_.new_point();
  const Point second = sketch_.new_point();
  const Point after = sketch_.new_point();
  Decision model{.kind = Decision::Kind::choice};
  ArmOrder order;
  if (clang_Cursor_isNull(parts[1]) == 0) {
    if (may_be_folded(cursor)) model.kind = Decision::Kind::foldable_choice;
    order = order_of_arms(cursor, std::span(open_).first(open_.size() - 1), is_cpp_, gcc_release_);
    model.is_inverted = order.is_swapped;
    model.may_be_inverted = order.is_in_doubt;
  }
  condition(parts[0], first, second, model);
  sketch_.enter(first);
  value(parts[1]);
  sketch_.jump(after);
  sketch_.enter(second);
  value(parts[2]);
  if (order.tested_arm != 0 && !logic_in(parts[order.tested_arm])) note_hidden(Decision::Kind::hidden);
  sketch_.enter(after);
}

void BodyReader::whole_value(CXCursor cursor) {
  const size_t earlier = sketch_.layout_size();
  value(cursor);
  note_cleanups(cursor, earlier);
}

void BodyReader::whole_condition(CXCursor cursor, Point if_true, Point if_false) {
  const size_t earlier = sketch_.layout_size();
  condition(cursor, if_true, if_false, {});
  note_cleanups(cursor, earlier);
  if (is_cpp_ && logic_in(cursor) && has_side_effects(cursor)) note_hidden(Decision::Kind::perhaps_hidden);
}

void BodyReader::note_cleanups(CXCursor cursor, size_t earlier_layout_size) {
  if (!is_cpp_ || sketch_.layout_size() == earlier_layout_size) return;
  for (int count = count_conditional_temporaries(cursor); count != 0; --count)
    note_hidden(Decision::Kind::perhaps_hidden);
}

void BodyReader::condition(CXCursor cursor, Point if_true, Point if_false, Decision model) {
  const Level level(*this, clang_getNullCursor());
  if (const std::optional<CXCursor> logic = logic_in(cursor)) {
    const Cursors parts = clang::children(*logic);
    if (parts.size() == 1) {
      model.is_inverted = !model.is_inverted;
      return condition(parts[0], if_false, if_true, model);
    }
    model.kind = Decision::Kind::condition;
    const Point right = sketch_.new_point();
    is_conjunction(*logic) ? condition(parts[0], right, if_false, model)
                           : condition(parts[0], if_true, right, model);
    sketch_.enter(right);
    return condition(parts[1], if_true, if_false, model);
  }
  value(cursor);
  if (const std::optional<bool> holds = fixed_truth_of(cursor))
    return sketch_.jump(*holds ? if_true : if_false);
  model.line = lines_of(cursor).first;
  model.text = text_of(kind_of(cursor) == CXCursor_ParenExpr ? bare(cursor) : cursor);
  model.lines = lines_;
  decide(std::move(model), if_true, if_false);
}

void BodyReader::decide(Decision decision, Point if_true, Point if_false) {
  const Point point = sketch_.decide(std::move(decision));
  sketch_.add_outcome(point, "true", if_true);
  sketch_.add_outcome(point, "false", if_false);
}

void BodyReader::note_hidden(Decision::Kind kind) { sketch_.add_hidden({.kind = kind, .lines = lines_}); }

void BodyReader::call(CXCursor cursor, const Cursors& parts) {
  const CXCursor callee = clang_getCursorReferenced(cursor);
  if (is_function(callee)) {
    function_.calls.insert({id_of(callee), id_of(pattern_of(callee))});
    if (clang::never_returns(callee)) sketch_.end(Ending::stops);
  } else if (function_.is_template && !parts.empty()) {
    const std::string name = text_of(parts.front());
    function_.calls.insert(name.starts_with("this->") ? name.substr(6) : name);
    // Its arguments depend on the template's parameters, as those of assert do.
    const CXCursor candidates = clang_getCursorReferenced(bare(parts.front()));
    if (clang_getNumOverloadedDecls(candidates) == 1 &&
        clang::never_returns(clang_getOverloadedDecl(candidates, 0)))
      sketch_.end(Ending::stops);
  }
}

void BodyReader::throw_expression(const Cursors& parts) {
  const std::string type =
      parts.empty() ? "what it caught" : exception_type_of(clang_getCursorType(parts.front()));
  if (std::ranges::count(caught_types_, type) + std::ranges::count(caught_types_, "...") == 0)
    function_.raises.insert(type);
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
