// body_statements.cpp: the half of BodyReader that follows statements.
#include <fmt/format.h>

#include <utility>

#include "support/shown_path.hpp"
#include "tools/paths/source/body_reader.hpp"
#include "tools/paths/source/declarations.hpp"

namespace manx::paths {

BodyReader::Level::Level(BodyReader& reader, CXCursor cursor) : open_(reader.open_) {
  open_.push_back(cursor);
  if (open_.size() <= max_nesting) return;
  throw InputError({shown_path(reader.function_.file), reader.lines_.first},
                   fmt::format("the code is nested deeper than the limit of {}", max_nesting),
                   "split it up, or leave its file out");
}

std::vector<CXCursor> BodyReader::read(CXCursor definition) {
  const Cursors parts = clang::children(definition);
  // A constructor's initializers each follow the name of a member or a base.
  for (size_t index = 1; index < parts.size() && kind_of(definition) != CXCursor_LambdaExpr; ++index) {
    if (clang_isExpression(kind_of(parts[index])) == 0 || clang_isReference(kind_of(parts[index - 1])) == 0)
      continue;
    lines_ = {function_.lines.first, lines_of(parts.back()).first};
    whole_value(parts[index]);
  }
  statement(parts.back());
  function_.graph = sketch_.finish();
  if (function_.graph.complexity() > max_complexity) {
    throw InputError({shown_path(function_.file), function_.line},
                     fmt::format("the complexity of {} is {}, and the limit is {}", function_.name,
                                 function_.graph.complexity(), max_complexity),
                     "split it up, or leave its file out");
  }
  return inner_definitions_;
}

void BodyReader::statement(CXCursor cursor) {
  const Level level(*this, cursor);
  const CXCursorKind kind = kind_of(cursor);
  const Cursors parts = clang::children(cursor);
  if (kind == CXCursor_CaseStmt || kind == CXCursor_DefaultStmt) return case_label(cursor);
  if (kind == CXCursor_CompoundStmt || kind == CXCursor_NullStmt || kind == CXCursor_UnexposedStmt) {
    for (const CXCursor part : parts) statement(part);
    return;
  }
  follows_label_ = false;
  if (kind == CXCursor_LabelStmt) {
    sketch_.enter(label(cursor));
    return statement(parts.back());
  }
  // However many statements a macro holds, its use is one.
  const size_t offset = clang::locate(clang_getRangeStart(clang_getCursorExtent(cursor))).offset;
  if (std::exchange(last_counted_offset_, offset) != offset) ++function_.statements;
  switch (kind) {
    case CXCursor_IfStmt:
      return if_statement(cursor, parts);
    case CXCursor_WhileStmt:
    case CXCursor_ForStmt:
      return for_statement(cursor, parts);
    case CXCursor_CXXForRangeStmt:
      return range_statement(cursor, parts);
    case CXCursor_DoStmt:
      return do_statement(parts);
    case CXCursor_SwitchStmt:
      return switch_statement(cursor, parts);
    case CXCursor_CXXTryStmt:
      return try_statement(parts);
    case CXCursor_BreakStmt:
      return breaks_.empty() ? void() : sketch_.jump(breaks_.back());
    case CXCursor_ContinueStmt:
      return continues_.empty() ? void() : sketch_.jump(continues_.back());
    case CXCursor_GotoStmt:
      return sketch_.jump(label(clang_getCursorReferenced(parts.back())));
    default:
      lines_ = lines_of(cursor);
      sketch_.add_statement(lines_.first);
      simple_statement(cursor);
  }
}

void BodyReader::simple_statement(CXCursor cursor) {
  const CXCursorKind kind = kind_of(cursor);
  if (clang_isExpression(kind) != 0) return whole_value(cursor);
  if (clang_isDeclaration(kind) != 0) return declaration(cursor);
  for (const CXCursor part : clang::children(cursor)) simple_statement(part);
  if (kind == CXCursor_ReturnStmt) sketch_.end(Ending::returns);
  if (kind == CXCursor_IndirectGotoStmt) sketch_.end(Ending::stops);
}

void BodyReader::declaration(CXCursor cursor) {
  if (is_class(cursor)) inner_definitions_.push_back(cursor);
  const CXCursor initializer = clang_Cursor_getVarDeclInitializer(cursor);
  if (clang_Cursor_isNull(initializer) != 0) return;
  if (clang_Cursor_hasVarDeclGlobalStorage(cursor) != 1) return whole_value(initializer);
  // What a static variable does on the first call alone is no path of every call.
  note_hidden(Decision::Kind::perhaps_hidden);
  note_hidden(Decision::Kind::perhaps_hidden);
  const Point after = sketch_.new_point();
  sketch_.jump(after);
  whole_value(initializer);
  sketch_.enter(after);
}

// libclang lists a condition's variable before the init-statement, which runs first.
void BodyReader::begin_head(CXCursor cursor, std::span<const CXCursor> head) {
  lines_ = {lines_of(cursor).first, lines_of(head.empty() ? cursor : head.back()).last};
  sketch_.add_statement(lines_.first);
  for (size_t index = head.size(); index > 1; --index) simple_statement(head[index - 2]);
}

void BodyReader::if_statement(CXCursor cursor, const Cursors& parts) {
  const StatementHead head = head_of(cursor);
  // An `if consteval` has no condition, and never holds in a test.
  if (head.has_part.empty() && clang_isExpression(kind_of(parts[0])) == 0)
    return parts.size() > 1 ? statement(parts[1]) : void();
  size_t test = kind_of(parts[0]) == CXCursor_VarDecl ? 1 : 0;
  if (test + 2 < parts.size() && (head.has_part.size() > 1 || clang_isExpression(kind_of(parts[test])) == 0))
    ++test;
  begin_head(cursor, std::span(parts).first(test + 1));
  const bool has_else = test + 2 < parts.size();
  const Point then = sketch_.new_point();
  const Point otherwise = sketch_.new_point();
  const Point after = has_else ? sketch_.new_point() : otherwise;
  if (head.is_constexpr && !constant_of(parts[test])) {
    const LineRange own{lines_.first, lines_of(parts[test + 1]).last};
    const bool shares_line =
        own.first == function_.line || (has_else && lines_of(parts[test + 2]).first == own.last &&
                                        kind_of(parts[test + 1]) != CXCursor_CompoundStmt);
    decide(
        {Decision::Kind::at_compile_time, own.first, text_of(parts[test]), shares_line ? LineRange() : own},
        then, otherwise);
  } else {
    whole_condition(parts[test], then, otherwise);
  }
  sketch_.enter(then);
  statement(parts[test + 1]);
  if (has_else) {
    sketch_.jump(after);
    sketch_.enter(otherwise);
    statement(parts[test + 2]);
  }
  sketch_.enter(after);
}

// It serves for a while too.
void BodyReader::for_statement(CXCursor cursor, const Cursors& parts) {
  std::vector<bool> has =
      kind_of(cursor) == CXCursor_ForStmt ? head_of(cursor).has_part : std::vector{false, true, false};
  Cursors head(parts.begin(), parts.end() - 1);
  const auto variable = std::ranges::find(head, CXCursor_VarDecl, kind_of);
  const std::optional<CXCursor> declared = variable != head.end() ? std::optional(*variable) : std::nullopt;
  if (declared) head.erase(variable);
  // A macro has hidden the semicolons. Loops mostly leave out their first part, and then their last.
  if (has.size() != 3 || std::ranges::count(has, true) != std::ssize(head))
    has = std::vector{head.size() > 2, !head.empty(), head.size() > 1};

  const LineRange lines{lines_of(cursor).first, lines_of(head.empty() ? cursor : head.back()).last};
  lines_ = lines;
  sketch_.add_statement(lines.first);
  if (has[0]) simple_statement(head.front());
  const Point top = sketch_.new_point();
  const Point body = sketch_.new_point();
  const Point next_round = sketch_.new_point();
  const Point after = sketch_.new_point();
  sketch_.enter(top);
  const size_t test_begin = sketch_.layout_size();
  if (declared) declaration(*declared);
  is_in_loop_head_ = true;
  if (has[1]) whole_condition(head[has[0] ? 1 : 0], body, after);
  is_in_loop_head_ = false;
  const size_t test_end = sketch_.layout_size();
  sketch_.enter(body);
  loop_body(parts.back(), after, next_round);
  lines_ = lines;
  if (has[2]) whole_value(head.back());
  sketch_.jump(top);
  if (!declared) sketch_.lay_out_last(test_begin, test_end);
  sketch_.enter(after);
}

void BodyReader::range_statement(CXCursor cursor, const Cursors& parts) {
  const CXCursor range = parts[parts.size() - 2];
  begin_head(cursor, {&range, 1});
  whole_value(range);
  const Point top = sketch_.new_point();
  const Point body = sketch_.new_point();
  const Point after = sketch_.new_point();
  sketch_.enter(top);
  const size_t test = sketch_.layout_size();
  decide({.line = lines_.first, .text = "more in " + text_of(range), .lines = lines_}, body, after);
  sketch_.enter(body);
  const Point next_round = sketch_.new_point();
  loop_body(parts.back(), after, next_round);
  sketch_.jump(top);
  sketch_.lay_out_last(test, test + 1);
  sketch_.enter(after);
}

void BodyReader::do_statement(const Cursors& parts) {
  const Point top = sketch_.new_point();
  const Point after = sketch_.new_point();
  sketch_.enter(top);
  loop_body(parts.front(), after, sketch_.new_point());
  // GCC may place the test at the closing parenthesis, which has no cursor.
  lines_ = {lines_of(parts.front()).last, lines_of(parts.back()).last};
  whole_condition(parts.back(), top, after);
  sketch_.enter(after);
}

void BodyReader::loop_body(CXCursor body, Point after, Point next_round) {
  breaks_.push_back(after);
  continues_.push_back(next_round);
  statement(body);
  breaks_.pop_back();
  continues_.pop_back();
  sketch_.enter(next_round);
}

void BodyReader::switch_statement(CXCursor cursor, const Cursors& parts) {
  const CXCursor subject = parts[parts.size() - 2];
  begin_head(cursor, std::span(parts).first(parts.size() - 1));
  whole_value(subject);
  const Point decision =
      sketch_.decide({Decision::Kind::selection, lines_of(subject).first, text_of(subject), lines_});
  const Point after = sketch_.new_point();
  breaks_.push_back(after);
  selections_.push_back({subject});
  statement(parts.back());
  for (Case& each : selections_.back().cases)
    sketch_.add_outcome(decision, std::move(each.outcome), each.target, each.line);
  if (!selections_.back().has_default) sketch_.add_outcome(decision, "default", after);
  selections_.pop_back();
  breaks_.pop_back();
  follows_label_ = false;
  sketch_.enter(after);
}

// Labels on one statement are one way to go.
void BodyReader::case_label(CXCursor cursor) {
  // Each label holds the next, but a long run of them is no nesting.
  while (kind_of(cursor) == CXCursor_CaseStmt || kind_of(cursor) == CXCursor_DefaultStmt) {
    const Cursors parts = clang::children(cursor);
    Selection& selection = selections_.back();
    selection.has_default |= parts.size() == 1;
    std::string outcome = parts.size() == 1 ? "default" : "case " + text_of(parts[0]);
    if (parts.size() == 3) outcome += " ... " + text_of(parts[1]);
    if (parts.size() > 1) note_comparison(selection.subject, parts[0], parts.size() == 3 ? ">=" : "==");
    if (parts.size() == 3) note_comparison(selection.subject, parts[1], "<=");
    if (std::exchange(follows_label_, true)) {
      selection.cases.back().outcome += " or " + outcome;
    } else {
      selection.cases.push_back({outcome, sketch_.new_point(), lines_of(cursor).first});
      sketch_.enter(selection.cases.back().target);
    }
    cursor = parts.back();
  }
  statement(cursor);
}

// No branch leads to a handler, so its code is out of the graph's reach.
void BodyReader::try_statement(const Cursors& parts) {
  const size_t first_handler = function_.handlers.size();
  for (const CXCursor handler : std::span(parts).subspan(1)) {
    const Cursors inner = clang::children(handler);
    const Cursors body = clang::children(inner.back());
    caught_types_.push_back(inner.size() > 1 ? exception_type_of(clang_getCursorType(inner.front())) : "...");
    function_.handlers.push_back({caught_types_.back(), lines_of(handler).first,
                                  lines_of(body.empty() ? handler : body.front()).first});
  }
  statement(parts.front());
  caught_types_.resize(caught_types_.size() + 1 - parts.size());
  const Point after = sketch_.new_point();
  for (size_t index = 1; index < parts.size(); ++index) {
    sketch_.jump(after);
    const size_t place = sketch_.layout_size();
    statement(clang::children(parts[index]).back());
    function_.handlers[first_handler + index - 1].complexity += sketch_.paths_added_since(place);
  }
  sketch_.enter(after);
}

// A macro may declare one name as a label many times, but each has its own location.
BodyReader::Point BodyReader::label(CXCursor labelled) {
  const auto [entry, is_new] = labels_.try_emplace(clang_getCursorLocation(labelled).int_data);
  if (is_new) entry->second = sketch_.new_point();
  return entry->second;
}

}  // namespace manx::paths
