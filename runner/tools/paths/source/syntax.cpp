#include "tools/paths/source/syntax.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cmath>
#include <memory>

#include "support/text.hpp"

namespace manx::paths {
namespace {

constexpr size_t max_text_bytes = 100;

// The file's text from a location on. `locate` is one of libclang's ways to find it.
std::string_view text_from(CXCursor cursor, CXSourceLocation location,
                           decltype(&clang_getFileLocation) locate) {
  CXFile file = nullptr;
  unsigned offset = 0;
  locate(location, &file, nullptr, nullptr, &offset);
  size_t size = 0;
  const char* bytes =
      file != nullptr ? clang_getFileContents(clang_Cursor_getTranslationUnit(cursor), file, &size) : nullptr;
  return bytes != nullptr && offset <= size ? std::string_view(bytes, size).substr(offset) : "";
}

// The size of the comment or literal that `text` starts with, or 0.
size_t size_of_aside(std::string_view text, bool follows_word) {
  size_t end = 0;
  if (text.starts_with("//")) end = text.find('\n');
  if (text.starts_with("/*")) end = std::min(text.find("*/", 2), text.size()) + 2;
  // After a digit, a single quote parts the thousands.
  if (text.starts_with('"') || (text.starts_with('\'') && !follows_word))
    end = std::min(closing_quote(text, 0), text.size()) + 1;
  return std::min(end, text.size());
}

// Calls `see` with each piece that is no comment and its depth in brackets, until it returns false.
template <class See>
void scan(std::string_view text, const See& see) {
  int depth = 0;
  for (size_t at = 0, size = 0; at < text.size(); at += size) {
    const bool follows_digit = at != 0 && std::isxdigit(static_cast<unsigned char>(text[at - 1])) != 0;
    size = std::max<size_t>(size_of_aside(text.substr(at), follows_digit), 1);
    const std::string_view piece = size > 1 && text[at] == '/' ? " " : text.substr(at, size);
    if (contains(")]}", piece)) --depth;
    if (!see(piece, depth)) return;
    if (contains("([{", piece)) ++depth;
  }
}

// Where the cursor is spelt, which for a macro is in its definition. A token's own location tells that.
std::string_view spelt_text_from(CXCursor cursor) {
  CXTranslationUnit unit = clang_Cursor_getTranslationUnit(cursor);
  const CXSourceLocation start = clang_getCursorLocation(cursor);
  CXToken* tokens = nullptr;
  unsigned count = 0;
  clang_tokenize(unit, clang_getRange(start, start), &tokens, &count);
  const std::string_view text =
      count != 0 ? text_from(cursor, clang_getTokenLocation(unit, tokens[0]), clang_getFileLocation) : "";
  clang_disposeTokens(unit, tokens, count);
  return text;
}

// Without its body or initializer, and with its macros expanded.
std::string printed_head_of(CXCursor declaration) {
  const std::unique_ptr<void, decltype(&clang_PrintingPolicy_dispose)> policy(
      clang_getCursorPrintingPolicy(declaration), clang_PrintingPolicy_dispose);
  clang_PrintingPolicy_setProperty(policy.get(), CXPrintingPolicy_TerseOutput, 1);
  clang_PrintingPolicy_setProperty(policy.get(), CXPrintingPolicy_SuppressInitializers, 1);
  return clang::take(clang_getCursorPrettyPrinted(declaration, policy.get()));
}

}  // namespace

size_t size_of_macro_use(std::string_view text) {
  const size_t name = word_at(text, 0).size();
  size_t size = name;
  if (name != 0 && text.substr(name).starts_with('(')) {
    scan(text.substr(name), [&](std::string_view piece, int depth) {
      if (depth == 0 && piece == ")") size = static_cast<size_t>(piece.end() - text.begin());
      return size == name;
    });
  }
  return size;
}

std::string with_word_before_arguments(std::string_view text, std::string_view word) {
  std::string result;
  bool follows_name = false;
  scan(text, [&](std::string_view piece, int /*depth*/) {
    if (piece == "(" && follows_name) result += fmt::format(" {} ", word);
    if (piece != " ")
      follows_name = std::isalnum(static_cast<unsigned char>(piece.back())) != 0 || piece == "_";
    result += piece;
    return true;
  });
  return result;
}

std::pair<size_t, size_t> offsets_of(CXCursor cursor) {
  const CXSourceRange extent = clang_getCursorExtent(cursor);
  unsigned begin = 0;
  unsigned end = 0;
  clang_getExpansionLocation(clang_getRangeStart(extent), nullptr, nullptr, nullptr, &begin);
  clang_getExpansionLocation(clang_getRangeEnd(extent), nullptr, nullptr, nullptr, &end);
  return {begin, end};
}

size_t end_of_statement(CXCursor statement) {
  const std::string_view rest =
      text_from(statement, clang_getRangeEnd(clang_getCursorExtent(statement)), clang_getExpansionLocation);
  size_t end = offsets_of(statement).second;
  scan(rest, [&](std::string_view piece, int /*depth*/) {
    if (piece == ";") end += static_cast<size_t>(piece.end() - rest.begin());
    return contains(" \t\r\n", piece);
  });
  return end;
}

bool is_constexpr(CXCursor declaration) { return contains(printed_head_of(declaration), "constexpr "); }

bool has_run_time_part(CXCursor cursor) {
  const auto find = [](CXCursor part, CXCursor /*parent*/, CXClientData /*data*/) {
    const CXCursorKind kind = kind_of(part);
    const CXCursorKind named = kind_of(clang_getCursorReferenced(part));
    const bool is_found = kind == CXCursor_CallExpr || kind == CXCursor_MemberRefExpr ||
                          kind == CXCursor_CXXThisExpr || kind == CXCursor_StmtExpr ||
                          kind == CXCursor_ArraySubscriptExpr ||
                          clang_getCursorUnaryOperatorKind(part) == CXUnaryOperator_Deref ||
                          (kind == CXCursor_DeclRefExpr && named != CXCursor_NonTypeTemplateParameter &&
                           named != CXCursor_EnumConstantDecl && !constant_of(part));
    return is_found                     ? CXChildVisit_Break
           : kind == CXCursor_UnaryExpr ? CXChildVisit_Continue
                                        : CXChildVisit_Recurse;
  };
  const CXChildVisitResult own = find(cursor, cursor, nullptr);
  return own == CXChildVisit_Recurse ? clang_visitChildren(cursor, find, nullptr) != 0
                                     : own == CXChildVisit_Break;
}

bool is_compile_time_constant(CXCursor variable) {
  return clang_isConstQualifiedType(clang_getCursorType(variable)) != 0 &&
         (!has_run_time_part(variable) || is_constexpr(variable));
}

CXCursor run_time_initializer_of(CXCursor declaration) {
  if (kind_of(declaration) == CXCursor_FieldDecl) {
    // Its last part may also be of its type, or its width.
    const std::vector<CXCursor> parts = clang::children(declaration);
    const bool has_one =
        !parts.empty() && clang_isExpression(kind_of(parts.back())) != 0 &&
        clang::take(clang_getCursorPrettyPrinted(declaration, nullptr)) != printed_head_of(declaration);
    return has_one ? parts.back() : clang_getNullCursor();
  }
  const CXCursor initializer = clang_Cursor_getVarDeclInitializer(declaration);
  if (clang_Cursor_isNull(initializer) != 0 || kind_of(declaration) != CXCursor_VarDecl) return initializer;
  // A static member that has its value but is not defined there must be a constant.
  const bool is_constant =
      clang_isCursorDefinition(declaration) == 0 || is_compile_time_constant(declaration);
  return is_constant ? clang_getNullCursor() : initializer;
}

bool is_naked(CXCursor function) {
  return clang_Cursor_hasAttrs(function) != 0 &&
         contains(printed_head_of(function) + printed_head_of(clang_getCanonicalCursor(function)),
                  "((naked))");
}

LineRange lines_of(CXCursor cursor) {
  const CXSourceRange extent = clang_getCursorExtent(cursor);
  unsigned first = 0;
  unsigned last = 0;
  clang_getExpansionLocation(clang_getRangeStart(extent), nullptr, &first, nullptr, nullptr);
  clang_getExpansionLocation(clang_getRangeEnd(extent), nullptr, &last, nullptr, nullptr);
  return {static_cast<int>(first), static_cast<int>(std::max(first, last))};
}

std::vector<CXCursor> outermost_within(CXCursor parent, CXCursorKind kind) {
  struct Search {
    CXCursorKind kind;
    std::vector<CXCursor> found;
  } search{kind, {}};
  clang_visitChildren(
      parent,
      [](CXCursor cursor, CXCursor /*parent*/, CXClientData data) {
        Search& own = *static_cast<Search*>(data);
        if (kind_of(cursor) == own.kind) own.found.push_back(cursor);
        return kind_of(cursor) == own.kind || kind_of(cursor) == CXCursor_LambdaExpr ? CXChildVisit_Continue
                                                                                     : CXChildVisit_Recurse;
      },
      &search);
  return search.found;
}

std::string text_of(CXCursor cursor) {
  const CXSourceRange extent = clang_getCursorExtent(cursor);
  const std::string_view start = text_from(cursor, clang_getRangeStart(extent), clang_getFileLocation);
  std::string_view rest = text_from(cursor, clang_getRangeEnd(extent), clang_getFileLocation);
  // Inside a macro's argument, as in `assert(name != NULL)`, libclang ends a cursor where its last macro
  // begins.
  rest.remove_prefix(size_of_macro_use(rest));
  const bool is_in_order = start.end() == rest.end() && start.size() > rest.size();
  std::string text;
  int open_brackets = 0;
  bool leaves_argument = false;
  scan(start.substr(0, is_in_order ? start.size() - rest.size() : 0), [&](std::string_view piece, int depth) {
    open_brackets = depth + (contains("([{", piece) ? 1 : 0);
    leaves_argument |= depth < 0;
    text += piece == "`" ? "'" : piece;
    return text.size() < 4 * max_text_bytes;
  });
  // Its ends lie in different parts of a macro, so only the macro's name is true of it.
  if (!is_in_order || leaves_argument || (open_brackets != 0 && text.size() < 4 * max_text_bytes))
    text = fmt::format(
        "{}(...)", word_at(text_from(cursor, clang_getRangeStart(extent), clang_getExpansionLocation), 0));
  text = fmt::format("{}", fmt::join(split(text, " \t\r\n"), " "));
  return printable(text.size() > max_text_bytes ? text.substr(0, max_text_bytes) + "..." : text);
}

CXCursor bare(CXCursor expression) {
  while (kind_of(expression) == CXCursor_ParenExpr || kind_of(expression) == CXCursor_UnexposedExpr) {
    const std::vector<CXCursor> parts = clang::children(expression);
    if (parts.size() != 1 || clang_isExpression(kind_of(parts[0])) == 0) break;
    expression = parts[0];
  }
  return expression;
}

bool is_short_choice(CXCursor expression) {
  if (kind_of(expression) != CXCursor_UnexposedExpr) return false;
  const std::vector<CXCursor> parts = clang::children(expression);
  return parts.size() == 4 &&
         clang_equalRanges(clang_getCursorExtent(parts[0]), clang_getCursorExtent(parts[1])) != 0;
}

bool is_cast(CXCursor expression) {
  const CXCursorKind kind = kind_of(expression);
  return kind == CXCursor_CStyleCastExpr || kind == CXCursor_CXXStaticCastExpr ||
         kind == CXCursor_CXXFunctionalCastExpr;
}

bool is_comparison(CXCursor expression) {
  const CXBinaryOperatorKind kind = clang_getCursorBinaryOperatorKind(expression);
  return kind >= CXBinaryOperator_LT && kind <= CXBinaryOperator_NE;
}

std::string relation_of(CXCursor comparison, bool is_mirrored) {
  std::string relation =
      clang::take(clang_getBinaryOperatorKindSpelling(clang_getCursorBinaryOperatorKind(comparison)));
  if (is_mirrored && contains("<>", relation.substr(0, 1))) relation[0] = relation[0] == '<' ? '>' : '<';
  return relation;
}

std::optional<CXCursor> logic_in(CXCursor expression) {
  std::optional<CXCursor> outermost;
  for (;;) {
    expression = bare(expression);
    const CXCursorKind kind = kind_of(expression);
    const CXBinaryOperatorKind binary = clang_getCursorBinaryOperatorKind(expression);
    const bool is_logical = kind == CXCursor_BinaryOperator &&
                            (binary == CXBinaryOperator_LAnd || binary == CXBinaryOperator_LOr);
    const bool is_negation = kind == CXCursor_UnaryOperator &&
                             clang_getCursorUnaryOperatorKind(expression) == CXUnaryOperator_LNot;
    if ((is_logical || is_negation) && !outermost) outermost = expression;
    if (is_logical) return outermost;
    if (kind == CXCursor_CallExpr && clang::spelling(expression) == "__builtin_expect") {
      expression = clang_Cursor_getArgument(expression, 0);
    } else if (is_negation || is_cast(expression)) {
      const std::vector<CXCursor> parts = clang::children(expression);
      if (parts.empty()) return std::nullopt;
      expression = parts.back();
    } else {
      return std::nullopt;
    }
  }
}

std::optional<Constant> constant_of(CXCursor expression) {
  const std::unique_ptr<void, decltype(&clang_EvalResult_dispose)> result(clang_Cursor_Evaluate(expression),
                                                                          clang_EvalResult_dispose);
  const CXEvalResultKind kind = result ? clang_EvalResult_getKind(result.get()) : CXEval_UnExposed;
  if (kind == CXEval_Float) {
    const double real = clang_EvalResult_getAsDouble(result.get());
    return Constant{std::abs(real) < 1e30 ? static_cast<Integer>(real) : 0, real};
  }
  if (kind != CXEval_Int) return std::nullopt;
  const Integer whole = clang_EvalResult_isUnsignedInt(result.get()) != 0
                            ? Integer{clang_EvalResult_getAsUnsigned(result.get())}
                            : Integer{clang_EvalResult_getAsLongLong(result.get())};
  return Constant{whole, static_cast<double>(whole)};
}

std::optional<bool> fixed_truth_of(CXCursor condition) {
  if (kind_of(bare(condition)) == CXCursor_StringLiteral) return true;
  const std::optional<Constant> constant = constant_of(condition);
  return constant ? std::optional(constant->real != 0) : std::nullopt;
}

StatementHead head_of(CXCursor statement) {
  StatementHead head;
  std::string keywords;
  scan(spelt_text_from(statement), [&](std::string_view piece, int depth) {
    if (depth == 0 && head.has_part.empty()) keywords += piece;
    if ((depth == 0 && piece == "(") || (depth == 1 && piece == ";")) {
      head.has_part.push_back(false);
    } else if (depth > 0 && !head.has_part.empty() && !contains(" \t\r\n\\", piece)) {
      head.has_part.back() = true;
    }
    return depth > 0 || !contains(");{", piece);
  });
  head.is_constexpr = contains(keywords, "constexpr");
  return head;
}

}  // namespace manx::paths
