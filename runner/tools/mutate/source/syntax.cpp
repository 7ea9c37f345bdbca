#include "tools/mutate/source/syntax.hpp"

#include <algorithm>
#include <memory>

#include "support/text.hpp"

namespace manx::mutate {

ValueKind value_kind(CXType type) {
  const CXTypeKind kind = clang_getCanonicalType(type).kind;
  if (kind == CXType_Bool) return ValueKind::boolean;
  if (kind == CXType_Enum) return ValueKind::enumeration;
  if ((kind >= CXType_UInt && kind <= CXType_UInt128) || (kind >= CXType_Int && kind <= CXType_Int128))
    return ValueKind::integer;
  if (kind >= CXType_Char_U && kind <= CXType_Short) return ValueKind::small_integer;
  if (kind >= CXType_Float && kind <= CXType_LongDouble) return ValueKind::real;
  const bool points = kind == CXType_Pointer || kind == CXType_ConstantArray ||
                      kind == CXType_IncompleteArray || kind == CXType_VariableArray;
  return points ? ValueKind::pointer : ValueKind::other;
}

ValueKind value_kind(const Node& node) { return value_kind(clang_getCursorType(node.cursor)); }

bool is_implicit(const Node& node) {
  return node.kind() == CXCursor_UnexposedExpr && node.children.size() == 1 &&
         node.children.front().range == node.range;
}

const Node& written(const Node& node) {
  const Node* inner = &node;
  while (is_implicit(*inner)) inner = &inner->children.front();
  return *inner;
}

const Node& bare(const Node& node) {
  const Node& inner = written(node);
  return inner.kind() == CXCursor_ParenExpr && inner.children.size() == 1 ? bare(inner.children.front())
                                                                          : inner;
}

std::string binary_operator(const Node& node) {
  if (node.kind() != CXCursor_BinaryOperator && node.kind() != CXCursor_CompoundAssignOperator) return "";
  return clang::take(clang_getBinaryOperatorKindSpelling(clang_getCursorBinaryOperatorKind(node.cursor)));
}

std::optional<long long> constant_value(const Node& node) {
  if (clang_isExpression(node.kind()) == 0) return std::nullopt;
  const std::unique_ptr<void, decltype(&clang_EvalResult_dispose)> result(clang_Cursor_Evaluate(node.cursor),
                                                                          clang_EvalResult_dispose);
  const CXEvalResultKind kind = result ? clang_EvalResult_getKind(result.get()) : CXEval_UnExposed;
  if ((kind != CXEval_Int && kind != CXEval_Float) || has_call(node) || has_store(node)) return std::nullopt;
  if (kind == CXEval_Int) return clang_EvalResult_getAsLongLong(result.get());
  const double value = clang_EvalResult_getAsDouble(result.get());
  return value > -1e18 && value < 1e18 ? static_cast<long long>(value) : 0;
}

bool has_call(const Node& node) {
  if (node.kind() == CXCursor_UnaryExpr) return false;
  return node.kind() == CXCursor_CallExpr || node.kind() == CXCursor_CXXDeleteExpr ||
         node.kind() == CXCursor_CXXThrowExpr || std::ranges::any_of(node.children, has_call);
}

bool has_store(const Node& node) {
  if (node.kind() == CXCursor_UnaryExpr) return false;
  if (node.kind() == CXCursor_UnaryOperator) {
    const CXUnaryOperatorKind kind = clang_getCursorUnaryOperatorKind(node.cursor);
    if (kind >= CXUnaryOperator_PostInc && kind <= CXUnaryOperator_PreDec) return true;
  }
  return node.kind() == CXCursor_CompoundAssignOperator || binary_operator(node) == "=" ||
         std::ranges::any_of(node.children, has_store);
}

std::optional<std::string> one_line(const SourceMap& source, instrument::Range range) {
  std::string line;
  size_t end = range.begin;
  for (const instrument::Token& token : source.tokens_in(range)) {
    const std::string_view word = token.range.in(source.text());
    if (word == "#" || word.find_first_of("\n\x01") != npos) return std::nullopt;
    if (token.range.begin != end) line += ' ';
    line += word;
    end = token.range.end;
  }
  return end != range.end ? line + ' ' : line;
}

}  // namespace manx::mutate
