// body_predicates.cpp: the part of BodyReader that follows conditions, and the && and || between them.
#include <utility>

#include "tools/paths/source/body_reader.hpp"

namespace manx::paths {
namespace {

Condition condition_at(CXCursor cursor, std::string text) {
  const clang::Location start = clang::locate(clang_getRangeStart(clang_getCursorExtent(cursor)));
  return {start.line, start.column, std::move(text)};
}

std::string text_without_parentheses(CXCursor cursor) {
  return text_of(kind_of(cursor) == CXCursor_ParenExpr ? bare(cursor) : cursor);
}

}  // namespace

std::optional<size_t> BodyReader::predicate(CXCursor cursor, Point if_true, Point if_false, bool is_value) {
  // Its place is taken first, since its conditions may hold other predicates.
  const size_t place = predicates_.size();
  predicates_.emplace_back();
  OpenPredicate open{cursor, if_true, if_false};
  operand(open, cursor, sketch_.here(), {if_false, if_true}, is_value);
  for (const Operand& each : open.operands) {
    if (each.site) function_.sites[*each.site].predicate = place;
  }
  const std::optional<size_t> last_site = open.operands.back().site;
  predicates_[place] = std::move(open);
  return last_site;
}

// Where only the value is used, the last operand decides nothing, though it is a condition.
void BodyReader::operand(OpenPredicate& open, CXCursor cursor, Point start, std::array<Point, 2> next,
                         bool is_value) {
  const Level level(*this, cursor);
  const auto [if_false, if_true] = next;
  if (const std::optional<CXCursor> logic = logic_in(cursor)) {
    const Cursors parts = clang::children(*logic);
    if (parts.size() == 1) return operand(open, parts[0], start, {if_true, if_false}, is_value);
    const Point right = sketch_.new_point();
    const bool is_conjunction = clang_getCursorBinaryOperatorKind(*logic) == CXBinaryOperator_LAnd;
    operand(open, parts[0], start, {is_conjunction ? if_false : right, is_conjunction ? right : if_true},
            false);
    sketch_.enter(right);
    return operand(open, parts[1], right, next, is_value);
  }
  Operand own{start, next, fixed_truth_of(cursor)};
  if (!own.fixed_truth) {
    own.site = function_.sites.size();
    add_site(SiteKind::condition, cursor);
    own.condition = condition_at(cursor, text_without_parentheses(cursor));
  }
  value(cursor);
  own.end = sketch_.here();
  if (own.site && !is_value) {
    function_.sites[*own.site].point =
        decide({own.condition.line, own.condition.text}, subjects_.of_condition(cursor), if_true, if_false);
  } else {
    sketch_.jump(own.fixed_truth.value_or(true) ? if_true : if_false);
  }
  open.operands.push_back(std::move(own));
}

ProbeSite BodyReader::unwritten_predicate(CXCursor cursor, std::string text, Point if_true, Point if_false) {
  const Operand own{sketch_.here(), {if_false, if_true}, {}, condition_at(cursor, std::move(text)), {},
                    sketch_.here()};
  predicates_.push_back({cursor, if_true, if_false, {own}});
  return {.point = decide({own.condition.line, own.condition.text}, {.values = {0, 0}}, if_true, if_false),
          .predicate = predicates_.size() - 1};
}

BodyReader::Point BodyReader::decide(Decision decision, const Constraint& constraint, Point if_true,
                                     Point if_false) {
  decision.subject = constraint.subject;
  if (const std::optional<Constraint> start = std::exchange(loop_start_, std::nullopt)) {
    decision.holds_at_first = start->subject.declared_at == constraint.subject.declared_at &&
                              !(start->values & constraint.values).empty();
  }
  const Point point = sketch_.decide(std::move(decision));
  sketch_.add_outcome(point, "true", if_true, constraint.domain & constraint.values);
  sketch_.add_outcome(point, "false", if_false, constraint.domain & ~constraint.values);
  return point;
}

// Leaves out the conditions that are constant or out of reach, and the predicates that have no others.
void BodyReader::finish_predicates() {
  std::vector<Point> starts = assembly_targets_;
  starts.push_back(0);
  for (const auto& [handler, start] : handler_starts_) starts.push_back(start);
  const std::vector<bool> is_reached = sketch_.points_reached_from(std::move(starts));
  std::vector<std::optional<size_t>> places;
  for (const OpenPredicate& open : predicates_) {
    const auto is_kept = [&](const Operand& it) { return !it.fixed_truth && is_reached[it.end]; };
    auto count = static_cast<size_t>(std::ranges::count_if(open.operands, is_kept));
    places.push_back(count != 0 ? std::optional(function_.predicates.size()) : std::nullopt);
    if (count == 0) continue;
    const Condition start = condition_at(open.cursor, "");
    Predicate& kept = function_.predicates.emplace_back(
        Predicate{start.line, start.column, "", std::vector<Condition>(count)});
    std::map<Point, size_t> leads_to{{open.if_false, Condition::ends_false},
                                     {open.if_true, Condition::ends_true}};
    for (auto each = open.operands.rbegin(); each != open.operands.rend(); ++each) {
      if (!is_kept(*each)) {
        leads_to[each->start] = leads_to[each->next[each->fixed_truth.value_or(false) ? 1 : 0]];
        if (each->site) function_.sites[*each->site].predicate.reset();
        continue;
      }
      leads_to[each->start] = --count;
      kept.conditions[count] = each->condition;
      kept.conditions[count].next = {leads_to[each->next[0]], leads_to[each->next[1]]};
      if (each->site) function_.sites[*each->site].condition = count;
    }
    kept.text =
        open.operands.size() == 1 ? kept.conditions.front().text : text_without_parentheses(open.cursor);
  }
  for (ProbeSite& site : function_.sites) {
    if (site.predicate) site.predicate = places[*site.predicate];
  }
}

}  // namespace manx::paths
