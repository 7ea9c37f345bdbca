#include "tools/mutate/source/changes.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstdint>
#include <utility>

#include "support/text.hpp"
#include "tools/mutate/source/operators.hpp"

namespace manx::mutate {
namespace {

// The two texts have an @ for the state of the switch, and none of the user's code. A switch adds with
// `- -@`, since to add 0 would lose the sign of -0.0.
Switch switch_of(std::string before, std::string after) {
  std::ranges::replace(before, '@', switch_state);
  std::ranges::replace(after, '@', switch_state);
  return {std::move(before), std::move(after)};
}

Switch negation() { return switch_of("(!!(", ") != @)"); }

bool is_among(std::string_view list, std::string_view word) {
  return !word.empty() && contains(list, fmt::format(" {} ", word));
}

bool is_truth_value(const Node& node) {
  return is_among(" < <= > >= == != && || ", binary_operator(node)) ||
         (node.kind() == CXCursor_UnaryOperator &&
          clang_getCursorUnaryOperatorKind(node.cursor) == CXUnaryOperator_LNot);
}

bool is_literal(const Node& node) {
  return node.kind() == CXCursor_IntegerLiteral || node.kind() == CXCursor_FloatingLiteral ||
         node.kind() == CXCursor_CharacterLiteral || node.kind() == CXCursor_CXXBoolLiteralExpr;
}

bool is_negative_literal(const Node& node) {
  return node.kind() == CXCursor_UnaryOperator && node.children.size() == 1 && is_literal(node.children[0]) &&
         clang_getCursorUnaryOperatorKind(node.cursor) == CXUnaryOperator_Minus;
}

bool is_null_pointer(const Node& node) {
  return node.kind() == CXCursor_CXXNullPtrLiteralExpr || node.kind() == CXCursor_GNUNullExpr ||
         (node.kind() == CXCursor_CStyleCastExpr && constant_value(node.children.back()) == 0);
}

// "6u" for 5u and 1, and "0x10" for 0x0F. Empty for what is no such literal.
std::string moved_literal(std::string_view text, long long value, int step) {
  const bool is_hex = text.starts_with("0x") || text.starts_with("0X");
  const size_t end = std::min(text.size(), is_hex ? text.find_first_not_of("0123456789abcdefABCDEF", 2)
                                                  : text.find_first_not_of("0123456789"));
  const std::string_view suffix = text.substr(end);
  if (end == 0 || suffix.find_first_not_of("uUlL") != npos || value < 0 || value >= INT32_MAX) return "";
  return is_hex ? fmt::format("0x{:0{}X}{}", value + step, end - 2, suffix)
                : fmt::format("{}{}", value + step, suffix);
}

}  // namespace

void Changes::add(Range range, std::string replacement, Mutator mutator, std::optional<Switch> toggle) {
  found_.push_back({.range = range,
                    .replacement = std::move(replacement),
                    .mutator = mutator,
                    .toggle = std::move(toggle)});
}

// C++ may read a volatile object again if it is the result of a ?:.
void Changes::add_alternative(const Node& node, const std::string& text, Mutator mutator, Use use) {
  const char* cast = use.is_discarded ? "(void)" : "";
  add(node.range, text, mutator,
      Switch{fmt::format("({} ? {}({}) : {}(", switch_state, cast, text, cast), "))"});
}

void Changes::remove(const Node& statement) {
  const bool calls = has_call(statement);
  if (!statement.is_exact || (!calls && !has_store(statement))) return;
  const Node& inner = bare(statement);
  const bool stores = !calls || binary_operator(inner).ends_with('=') ||
                      (inner.kind() == CXCursor_CallExpr && clang::spelling(inner.cursor) == "operator=");
  const auto rest = source_.tokens_in({statement.range.end, source_.text().size()});
  const bool needs_semicolon = rest.empty() || rest.front().range.in(source_.text()) != ";";
  add(statement.range, needs_semicolon && clang_isExpression(statement.kind()) == 0 ? "{}" : "(void)0",
      stores ? Mutator::assignment : Mutator::call, switch_of("if (@) {} else ", ""));
}

bool Changes::clear(const Node& assignment) {
  const Node& variable = bare(bare(assignment).children[0]);
  const Node& value = bare(bare(assignment).children[1]);
  const ValueKind kind = value_kind(variable);
  if (!assignment.is_exact || kind == ValueKind::other) return false;
  // A constant has a mutant of its own.
  if (constant_value(value) || is_null_pointer(value)) return true;
  const std::string text =
      clang::spelling(variable.cursor) + (is_cpp_ && kind == ValueKind::enumeration ? " = {}" : " = 0");
  add(assignment.range, text, Mutator::assignment, switch_of("if (@) " + text + "; else ", ""));
  return true;
}

bool Changes::force(const Node& condition, bool both_ways) {
  if (!condition.is_exact) return false;
  if (both_ways) add(condition.range, is_cpp_ ? "true" : "1", Mutator::condition, switch_of("(@ || (", "))"));
  add(condition.range, is_cpp_ ? "false" : "0", Mutator::condition, switch_of("(!@ && (", "))"));
  return true;
}

bool Changes::change_enumerator(const Node& node) {
  const CXCursor own = clang_getCursorReferenced(node.cursor);
  if (own.kind != CXCursor_EnumConstantDecl) return false;
  std::vector<CXCursor> all = clang::children(clang_getCursorSemanticParent(own));
  std::erase_if(all, [](CXCursor any) { return any.kind != CXCursor_EnumConstantDecl; });
  const auto has_its_value = [&](CXCursor any) {
    return clang_getEnumConstantDeclValue(any) == clang_getEnumConstantDeclValue(own);
  };
  const auto place = std::ranges::find_if(all, has_its_value);
  auto other = std::find_if_not(place, all.end(), has_its_value);
  if (other == all.end() && place == all.begin()) return false;
  if (other == all.end()) other = place - 1;
  const std::string name = clang::spelling(own);
  const std::string text = one_line(source_, node.range).value_or("");
  if (!text.ends_with(name)) return false;
  add_alternative(node, text.substr(0, text.size() - name.size()) + clang::spelling(*other),
                  Mutator::constant, {});
  return true;
}

bool Changes::change_constant(const Node& node) {
  const bool is_name = node.kind() == CXCursor_DeclRefExpr;
  const bool is_macro = source_.is_macro_use(node.range);
  if (!node.is_exact || (!is_literal(node) && !is_negative_literal(node) && !is_name && !is_macro))
    return false;
  if (is_name && !is_macro && change_enumerator(node)) return true;
  const std::optional<long long> value = constant_value(node);
  const std::optional<std::string> text = one_line(source_, node.range);
  if (!value || !text) return false;
  // A local constant is changed where it gets its value.
  if (is_name && !is_macro &&
      clang_Cursor_hasVarDeclGlobalStorage(clang_getCursorReferenced(node.cursor)) == 0)
    return true;
  if (*text == "__LINE__" || *text == "__COUNTER__") return true;
  const ValueKind kind = value_kind(node);
  if (kind == ValueKind::boolean || *text == "true" || *text == "false") {
    add(node.range,
        *text == "true"    ? "false"
        : *text == "false" ? "true"
                           : fmt::format("!({})", *text),
        Mutator::constant, negation());
    return true;
  }
  if (kind == ValueKind::pointer || kind == ValueKind::other || (is_cpp_ && kind == ValueKind::enumeration))
    return true;
  // A flag of 2 would mostly act as one of 1, and the largest values would overflow.
  const bool goes_down = *value == 1 || *value >= INT32_MAX;
  const char sign = goes_down ? '-' : '+';
  const std::string operand = binary_operator(node).empty() ? *text : '(' + *text + ')';
  const std::string cast = is_cpp_ && kind == ValueKind::small_integer
                               ? '(' +
                                     clang::spelling(clang_getUnqualifiedType(
                                         clang_getCanonicalType(clang_getCursorType(node.cursor)))) +
                                     ')'
                               : "";
  std::string replacement =
      node.kind() == CXCursor_IntegerLiteral ? moved_literal(*text, *value, goes_down ? -1 : 1) : "";
  if (replacement.empty()) replacement = fmt::format("{}({} {} 1)", cast, operand, sign);
  add(node.range, std::move(replacement), Mutator::constant,
      switch_of(fmt::format("({}((", cast), goes_down ? ") - @))" : ") - -@))"));
  return true;
}

void Changes::change_result(const Node& value) {
  const Node& inner = bare(value);
  const std::optional<std::string> text = one_line(source_, value.range);
  // Those have mutants of their own.
  if (!value.is_exact || !text || is_truth_value(inner) || constant_value(inner) ||
      inner.kind() == CXCursor_InitListExpr)
    return;
  const ValueKind kind = value_kind(value);
  if (kind == ValueKind::boolean) {
    add(value.range, fmt::format("!({})", *text), Mutator::result, negation());
  } else if (kind == ValueKind::pointer) {
    if (!is_null_pointer(inner)) add(value.range, "0", Mutator::result, switch_of("(@ ? 0 : (", "))"));
  } else if (kind == ValueKind::enumeration && is_cpp_) {
    const std::string cast = fmt::format("({})", clang::spelling(clang_getCursorType(value.cursor)));
    // The lowest bit is within the range of every enum.
    add(value.range, fmt::format("{}((long long)({}) ^ 1)", cast, *text), Mutator::result,
        switch_of(fmt::format("({}((long long)(", cast), ") ^ @))"));
  } else if (kind != ValueKind::other) {
    const std::string top = binary_operator(written(value));
    const bool is_tight =
        top.empty() ? written(value).kind() != CXCursor_ConditionalOperator : is_among(" + - * / % ", top);
    add(value.range, is_tight ? *text + " + 1" : fmt::format("({}) + 1", *text), Mutator::result,
        switch_of("((", ") - -@)"));
  }
}

std::optional<std::string> Changes::with_operator(const Node& node, Range token, std::string_view other,
                                                  Use use) const {
  const std::optional<std::string> left = one_line(source_, {node.range.begin, token.begin});
  const std::optional<std::string> right = one_line(source_, {token.end, node.range.end});
  if (!left || !right) return std::nullopt;
  const auto operand = [&](const std::string& text, const Node& child) {
    const std::string own = binary_operator(written(child));
    return fmt::format(fmt::runtime(is_loose(other) && is_loose(own) && own != other ? "({})" : "{}"),
                       trim(text));
  };
  const std::string text =
      fmt::format("{} {} {}", operand(*left, node.children[0]), other, operand(*right, node.children[1]));
  return is_loose(other) && use.is_operand ? '(' + text + ')' : text;
}

void Changes::change_binary(const Node& node, Use use) {
  if (node.children.size() != 2) return;
  const Node& left = node.children[0];
  const Node& right = node.children[1];
  const std::string name = binary_operator(node);
  const instrument::Token* token = left.range.end <= right.range.begin
                                       ? source_.lone_token({left.range.end, right.range.begin}, node.range)
                                       : nullptr;
  if (token == nullptr) return;
  const std::string_view spelt = token->range.in(source_.text());
  if (spelt != name && token->kind != CXToken_Keyword) return;
  // Two pointers cannot be added, nor one taken from a number.
  if (is_among(" + - ", name) && value_kind(right) == ValueKind::pointer) return;
  const auto is_ordered = [](const Node& operand) {
    return value_kind(operand) != ValueKind::real && value_kind(operand) != ValueKind::other;
  };
  for (const OperatorChange& change : operator_changes) {
    const bool negates = change.mutator == Mutator::comparison;
    if (change.from != name || (negates && use.is_forced)) continue;
    const std::optional<std::string> text = with_operator(node, token->range, change.to, use);
    if (!node.is_exact || !text) {
      add(token->range, fmt::format(" {} ", change.to), change.mutator, std::nullopt);
    } else if (negates && is_ordered(left) && is_ordered(right)) {
      add(node.range, *text, change.mutator, negation());
    } else {
      add_alternative(node, *text, change.mutator, use);
    }
  }
}

void Changes::change_unary(const Node& node, Use use) {
  if (node.children.size() != 1 || !node.range.holds(node.children[0].range)) return;
  const Range operand = node.children[0].range;
  const CXUnaryOperatorKind kind = clang_getCursorUnaryOperatorKind(node.cursor);
  const bool is_postfix = kind == CXUnaryOperator_PostInc || kind == CXUnaryOperator_PostDec;
  const instrument::Token* token = source_.lone_token(
      is_postfix ? Range{operand.end, node.range.end} : Range{node.range.begin, operand.begin}, node.range);
  if (token == nullptr || token->kind == CXToken_Identifier) return;
  std::string other;
  Mutator mutator = Mutator::arithmetic;
  if (kind == CXUnaryOperator_PostInc || kind == CXUnaryOperator_PreInc) {
    other = "--";
  } else if (kind == CXUnaryOperator_PostDec || kind == CXUnaryOperator_PreDec) {
    other = "++";
  } else if (kind == CXUnaryOperator_Minus || kind == CXUnaryOperator_Not) {
    other = " +";
    if (kind == CXUnaryOperator_Not) mutator = Mutator::bits;
  } else if (kind == CXUnaryOperator_LNot && !use.is_forced) {
    other = "!!";
    mutator = Mutator::logic;
  } else {
    return;
  }
  const std::optional<std::string> rest =
      one_line(source_, is_postfix ? Range{node.range.begin, token->range.begin}
                                   : Range{token->range.end, node.range.end});
  if (!node.is_exact || !rest) return add(token->range, other, mutator, std::nullopt);
  // A sign must not join the one before or after it.
  if (other == " +")
    other = source_.text()[node.range.begin - 1] == '+' || rest->starts_with('+') ? " + " : "+";
  const std::string text = is_postfix ? *rest + other : other + *rest;
  mutator == Mutator::logic ? add(node.range, text, mutator, negation())
                            : add_alternative(node, text, mutator, use);
}

}  // namespace manx::mutate
