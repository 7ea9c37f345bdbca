// body_statements.cpp: the part of BodyReader that follows statements.
#include <fmt/format.h>

#include <utility>

#include "support/shown_path.hpp"
#include "tools/paths/source/body_reader.hpp"
#include "tools/paths/source/declarations.hpp"

namespace manx::paths {

BodyReader::Level::Level(BodyReader& reader, CXCursor cursor) : open_(reader.open_) {
  open_.push_back(cursor);
  if (open_.size() <= max_nesting) return;
  throw InputError({shown_path(reader.function_.file), reader.line_},
                   fmt::format("the code is nested deeper than the limit of {}", max_nesting),
                   "split it up, or leave its file out");
}

std::vector<CXCursor> BodyReader::read() {
  const Cursors parts = clang::children(definition_);
  const bool is_lambda = kind_of(definition_) == CXCursor_LambdaExpr;
  // A constructor's initializers each follow the name of a member or a base.
  for (size_t index = 1; index < parts.size() && !is_lambda; ++index) {
    if (clang_isExpression(kind_of(parts[index])) != 0 && clang_isReference(kind_of(parts[index - 1])) != 0)
      value(parts[index]);
  }
  for (ProbeSite& site : function_.sites) {
    site.is_before_body = true;
    if (site.kind != SiteKind::condition)
      refuse_probes("a member initializer may throw or stop, or holds a statement");
  }
  if (kind_of(parts.back()) == CXCursor_UnexposedStmt) refuse_probes("it is a coroutine");
  if (!is_lambda && is_naked(definition_)) refuse_probes("it is naked");
  const bool is_special =
      kind_of(definition_) == CXCursor_Constructor || kind_of(definition_) == CXCursor_Destructor;
  if (is_special && kind_of(parts.back()) == CXCursor_CXXTryStmt)
    refuse_probes("its whole body is a try block");
  add_site(SiteKind::body, parts.back());
  prepare_computed_gotos(parts.back());
  statement(parts.back());
  finish_predicates();
  list_handler_branches();
  function_.graph = sketch_.finish();
  if (function_.graph.complexity() > max_complexity) {
    throw InputError({shown_path(function_.file), function_.line},
                     fmt::format("the complexity of {} is {}, and the limit is {}", function_.name,
                                 function_.graph.complexity(), max_complexity),
                     "split it up, or leave its file out");
  }
  return inner_definitions_;
}

// As in a switch, a probe on each label whose address is taken tells where the jump went.
void BodyReader::prepare_computed_gotos(CXCursor body) {
  const Cursors addresses = outermost_within(body, CXCursor_AddrLabelExpr);
  if (addresses.empty()) return;
  const auto label_of = [](CXCursor address) {
    return clang_getCursorReferenced(clang::children(address).at(0));
  };
  for (const CXCursor assembly : outermost_within(body, CXCursor_GCCAsmStmt)) {
    for (const CXCursor address : outermost_within(assembly, CXCursor_AddrLabelExpr)) {
      refuse_probes("its assembly code jumps to a label");
      assembly_targets_.push_back(label(label_of(address)));
    }
  }
  const Cursors jumps = outermost_within(body, CXCursor_IndirectGotoStmt);
  if (jumps.empty()) return;
  const Point start = sketch_.new_point();
  sketch_.jump(start);
  dispatch_ = sketch_.decide({lines_of(jumps.front()).first, text_of(jumps.front())});
  for (const CXCursor address : addresses) {
    const Point target = label(label_of(address));
    if (std::ranges::count(dispatch_targets_, target) != 0) continue;
    dispatch_targets_.push_back(target);
    sketch_.add_outcome(*dispatch_, "to " + short_name_of(label_of(address)), target);
  }
  sketch_.enter(start);
}

ProbeSite& BodyReader::add_site(SiteKind kind, CXCursor cursor, std::optional<Point> point, size_t number) {
  const auto [begin, end] = offsets_of(cursor);
  const auto file_of = [](CXCursor it) {
    CXFile file = nullptr;
    clang_getExpansionLocation(clang_getCursorLocation(it), &file, nullptr, nullptr, nullptr);
    return file;
  };
  if (file_of(cursor) != file_of(definition_))
    refuse_probes("a part of its body is included from another file");
  return function_.sites.emplace_back(ProbeSite{kind, begin, end, point, number});
}

void BodyReader::refuse_probes(const char* obstacle) {
  if (function_.obstacle.empty()) function_.obstacle = obstacle;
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
    if (const auto target = std::ranges::find(dispatch_targets_, label(cursor));
        target != dispatch_targets_.end())
      add_label_site(parts.back(), *dispatch_, static_cast<size_t>(target - dispatch_targets_.begin()));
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
    default:
      break;
  }
  const LineRange lines = lines_of(cursor);
  line_ = lines.first;
  sketch_.add_statement(lines);
  if (kind == CXCursor_BreakStmt) return break_statement(cursor);
  if (kind == CXCursor_ContinueStmt) return continues_.empty() ? void() : sketch_.jump(continues_.back());
  if (kind == CXCursor_GotoStmt) return sketch_.jump(label(clang_getCursorReferenced(parts.back())));
  simple_statement(cursor);
}

void BodyReader::simple_statement(CXCursor cursor) {
  const CXCursorKind kind = kind_of(cursor);
  if (clang_isExpression(kind) != 0) return value(cursor);
  if (clang_isDeclaration(kind) != 0) return declaration(cursor);
  const Cursors parts = clang::children(cursor);
  for (const CXCursor part : parts) simple_statement(part);
  if (kind == CXCursor_ReturnStmt) sketch_.end(Ending::returns);
  if (kind != CXCursor_IndirectGotoStmt) return;
  if (!dispatch_) return sketch_.end(Ending::stops);
  add_site(SiteKind::computed_goto, parts.front());
  sketch_.jump(*dispatch_);
}

void BodyReader::declaration(CXCursor cursor) {
  if (is_class(cursor)) inner_definitions_.push_back(cursor);
  if (clang_getCursorType(cursor).kind == CXType_VariableArray) {
    for (const CXCursor size : clang::children(cursor)) value(size);
    return;
  }
  const CXCursor initializer = clang_Cursor_getVarDeclInitializer(cursor);
  if (clang_Cursor_isNull(initializer) != 0) return;
  if (clang_Cursor_hasVarDeclGlobalStorage(cursor) != 1 && !is_compile_time_constant(cursor))
    return value(initializer);
  // What the compiler works out, or a static variable does on the first call alone, is no path of every call.
  const Point after = sketch_.new_point();
  sketch_.jump(after);
  const size_t earlier_sites = function_.sites.size();
  const size_t earlier_predicates = predicates_.size();
  value(initializer);
  function_.sites.resize(earlier_sites);
  predicates_.resize(earlier_predicates);
  sketch_.enter(after);
}

// libclang lists a condition's variable before the init-statement, which runs first.
void BodyReader::begin_head(CXCursor cursor, std::span<const CXCursor> head) {
  line_ = lines_of(cursor).first;
  sketch_.add_statement({line_, line_});
  for (size_t index = head.size(); index > 1; --index) simple_statement(head[index - 2]);
}

void BodyReader::if_statement(CXCursor cursor, const Cursors& parts) {
  const StatementHead head = head_of(cursor);
  // An `if consteval` has no condition, and never holds in a test.
  if (head.has_part.empty() && clang_isExpression(kind_of(parts[0])) == 0)
    return parts.size() > 1 ? statement(parts[1]) : void();
  const bool declares = kind_of(parts[0]) == CXCursor_VarDecl;
  size_t test = declares ? 1 : 0;
  if (test + 2 < parts.size() && (head.has_part.size() > 1 || clang_isExpression(kind_of(parts[test])) == 0))
    ++test;
  begin_head(cursor, std::span(parts).first(test + 1));
  const bool has_else = test + 2 < parts.size();
  const Point then = sketch_.new_point();
  const Point otherwise = sketch_.new_point();
  const Point after = has_else ? sketch_.new_point() : otherwise;
  const std::optional<bool> fixed = head.is_constexpr ? fixed_truth_of(parts[test]) : std::nullopt;
  if (fixed) {
    sketch_.jump(*fixed ? then : otherwise);
  } else if (head.is_constexpr || declares) {
    const ProbeSite model = unwritten_predicate(parts[test], text_of(parts[test]), then, otherwise);
    ProbeSite& second =
        add_site(has_else ? SiteKind::arm : SiteKind::missing_else, parts.back(), model.point, 1);
    second.predicate = model.predicate;
    second.end = end_of_statement(parts.back());
    add_site(SiteKind::arm, parts[test + 1], model.point, 0).predicate = model.predicate;
  } else {
    predicate(parts[test], then, otherwise);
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

  begin_head(cursor, {});
  if (has[0]) simple_statement(head.front());
  const Point top = sketch_.new_point();
  const Point body = sketch_.new_point();
  const Point next_round = sketch_.new_point();
  const Point after = sketch_.new_point();
  sketch_.enter(top);
  if (declared) {
    declaration(*declared);
    const CXCursor test = head[has[0] ? 1 : 0];
    probe_loop(cursor, parts.back(), unwritten_predicate(test, text_of(test), body, after));
  } else if (has[1]) {
    is_in_loop_head_ = true;
    if (has[0]) loop_start_ = Subjects::of_start(head.front());
    predicate(head[has[0] ? 1 : 0], body, after);
    loop_start_.reset();
    is_in_loop_head_ = false;
  }
  sketch_.enter(body);
  loop_body(parts.back(), {after, declared.has_value()}, next_round);
  if (has[2]) value(head.back());
  sketch_.jump(top);
  sketch_.enter(after);
}

void BodyReader::range_statement(CXCursor cursor, const Cursors& parts) {
  const CXCursor range = parts[parts.size() - 2];
  begin_head(cursor, {});
  value(range);
  const Point top = sketch_.new_point();
  const Point body = sketch_.new_point();
  const Point after = sketch_.new_point();
  sketch_.enter(top);
  probe_loop(cursor, parts.back(), unwritten_predicate(cursor, "more in " + text_of(range), body, after));
  sketch_.enter(body);
  loop_body(parts.back(), {after, true}, sketch_.new_point());
  sketch_.jump(top);
  sketch_.enter(after);
}

void BodyReader::probe_loop(CXCursor loop, CXCursor body, const ProbeSite& model) {
  add_site(SiteKind::loop, loop, model.point, 1).predicate = model.predicate;
  add_site(SiteKind::arm, body, model.point, 0).predicate = model.predicate;
}

void BodyReader::do_statement(const Cursors& parts) {
  const Point top = sketch_.new_point();
  const Point after = sketch_.new_point();
  sketch_.enter(top);
  loop_body(parts.front(), {after}, sketch_.new_point());
  predicate(parts.back(), top, after);
  sketch_.enter(after);
}

void BodyReader::loop_body(CXCursor body, Exit exit, Point next_round) {
  breaks_.push_back(exit);
  continues_.push_back(next_round);
  statement(body);
  breaks_.pop_back();
  continues_.pop_back();
  sketch_.enter(next_round);
}

void BodyReader::break_statement(CXCursor cursor) {
  if (breaks_.empty()) return;
  if (breaks_.back().is_probed) add_site(SiteKind::loop_break, cursor);
  sketch_.jump(breaks_.back().after);
}

void BodyReader::switch_statement(CXCursor cursor, const Cursors& parts) {
  const CXCursor subject = parts[parts.size() - 2];
  add_site(SiteKind::selection, cursor);
  begin_head(cursor, std::span(parts).first(parts.size() - 1));
  value(subject);
  const Point decision =
      sketch_.decide({lines_of(subject).first, text_of(subject), subjects_.of_value(subject).subject});
  const Point after = sketch_.new_point();
  breaks_.push_back({after});
  selections_.push_back({subject, decision});
  statement(parts.back());
  std::vector<Case>& cases = selections_.back().cases;
  if (std::ranges::none_of(cases, &Case::is_default)) {
    add_site(SiteKind::missing_default, parts.back(), decision, cases.size());
    cases.push_back({"default", after, {1, 0}, true});
  }
  ValueSet listed(1, 0);
  for (const Case& each : cases) listed = listed | each.values;
  for (Case& each : cases)
    sketch_.add_outcome(decision, std::move(each.outcome), each.target,
                        each.is_default ? each.values | ~listed : each.values);
  // A label that depends on a template's parameters may be any value.
  if ((~listed).empty()) sketch_.decision_at(decision).subject = {};
  selections_.pop_back();
  breaks_.pop_back();
  follows_label_ = false;
  sketch_.enter(after);
}

// Labels on one statement are one way to go.
void BodyReader::case_label(CXCursor cursor) {
  Selection& selection = selections_.back();
  // Each label holds the next, but a long run of them is no nesting.
  while (kind_of(cursor) == CXCursor_CaseStmt || kind_of(cursor) == CXCursor_DefaultStmt) {
    const Cursors parts = clang::children(cursor);
    std::string outcome = parts.size() == 1 ? "default" : "case " + text_of(parts[0]);
    if (parts.size() == 3) outcome += " ... " + text_of(parts[1]);
    if (parts.size() > 1) note_comparison(selection.subject, parts[0], parts.size() == 3 ? ">=" : "==");
    if (parts.size() == 3) note_comparison(selection.subject, parts[1], "<=");
    if (std::exchange(follows_label_, true)) {
      selection.cases.back().outcome += " or " + outcome;
    } else {
      selection.cases.push_back({outcome, sketch_.new_point(), {1, 0}});
      sketch_.enter(selection.cases.back().target);
      const int line = lines_of(cursor).first;
      sketch_.add_statement({line, line});
    }
    Case& own = selection.cases.back();
    own.is_default |= parts.size() == 1;
    if (parts.size() > 1) {
      const std::optional<Constant> least = constant_of(parts[0]);
      const std::optional<Constant> most = constant_of(parts[parts.size() - 2]);
      own.values = own.values | (least && most ? ValueSet(least->whole, most->whole) : ValueSet());
    }
    cursor = parts.back();
  }
  add_label_site(cursor, selection.decision, selection.cases.size() - 1);
  statement(cursor);
}

void BodyReader::add_label_site(CXCursor labelled, Point decision, size_t outcome) {
  add_site(kind_of(labelled) == CXCursor_DeclStmt ? SiteKind::label_of_declaration : SiteKind::label,
           labelled, decision, outcome);
}

// No branch leads to a handler, so its code is out of the graph's reach.
void BodyReader::try_statement(const Cursors& parts) {
  const size_t first_handler = function_.handlers.size();
  for (const CXCursor handler : std::span(parts).subspan(1)) {
    const Cursors inner = clang::children(handler);
    caught_types_.push_back(inner.size() > 1 ? exception_type_of(clang_getCursorType(inner.front())) : "...");
    function_.handlers.push_back({caught_types_.back(), lines_of(handler).first, lines_of(handler).last});
  }
  statement(parts.front());
  caught_types_.resize(caught_types_.size() + 1 - parts.size());
  const Point after = sketch_.new_point();
  for (size_t index = 1; index < parts.size(); ++index) {
    sketch_.jump(after);
    const Point start = sketch_.here();
    const CXCursor body = clang::children(parts[index]).back();
    handler_starts_[first_handler + index - 1] = start;
    add_site(SiteKind::handler, body, {}, first_handler + index - 1);
    statement(body);
    function_.handlers[first_handler + index - 1].complexity += sketch_.paths_added_since(start);
  }
  sketch_.enter(after);
}

// They may lie after the handler too, if its try block always returns.
void BodyReader::list_handler_branches() {
  if (handler_starts_.empty()) return;
  const std::vector<bool> is_in_graph = sketch_.points_reached_from({0});
  std::vector<HandlerBranch>& branches = function_.handler_branches;
  std::map<std::pair<Point, size_t>, size_t> places;
  for (const auto& [handler, start] : handler_starts_) {
    const std::vector<bool> is_reached = sketch_.points_reached_from({start});
    for (Point point = 0; point < is_reached.size(); ++point) {
      const std::vector<Branch>& outcomes = sketch_.outcomes_at(point);
      if (!is_reached[point] || is_in_graph[point] || outcomes.size() < 2) continue;
      for (size_t number = 0; number < outcomes.size(); ++number) {
        const auto [place, is_new] = places.try_emplace({point, number}, branches.size());
        if (is_new)
          branches.push_back({point, number, sketch_.decision_at(point).line, outcomes[number].outcome});
        function_.handlers[handler].branches.push_back(place->second);
      }
    }
  }
}

// A macro may declare one name as a label many times, but each has its own location.
BodyReader::Point BodyReader::label(CXCursor labelled) {
  const auto [entry, is_new] = labels_.try_emplace(clang_getCursorLocation(labelled).int_data);
  if (is_new) entry->second = sketch_.new_point();
  return entry->second;
}

}  // namespace manx::paths
