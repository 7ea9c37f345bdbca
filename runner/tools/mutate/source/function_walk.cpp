#include "tools/mutate/source/function_walk.hpp"

#include <algorithm>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <utility>

#include "support/text.hpp"
#include "tools/mutate/source/changes.hpp"
#include "tools/mutate/source/loop_bound.hpp"
#include "tools/mutate/source/operators.hpp"

namespace manx::mutate {
namespace {

bool is_expression(const Node& node) { return clang_isExpression(node.kind()) != 0; }

// A macro may have written the keyword.
bool is_constexpr(CXCursor declaration) {
  const std::unique_ptr<void, decltype(&clang_PrintingPolicy_dispose)> brief(
      clang_getCursorPrintingPolicy(declaration), clang_PrintingPolicy_dispose);
  clang_PrintingPolicy_setProperty(brief.get(), CXPrintingPolicy_TerseOutput, 1);
  clang_PrintingPolicy_setProperty(brief.get(), CXPrintingPolicy_SuppressInitializers, 1);
  const std::string text = clang::take(clang_getCursorPrettyPrinted(declaration, brief.get()));
  return contains(text, "constexpr ") || contains(text, "consteval ");
}

// The variable that a statement such as `x = 1` sets, if it is a local one with no first value.
std::optional<CXCursor> bare_local_set_by(const Node& statement) {
  const Node& store = bare(statement);
  if (binary_operator(store) != "=" || bare(store.children[0]).kind() != CXCursor_DeclRefExpr)
    return std::nullopt;
  const CXCursor variable = clang_getCursorReferenced(bare(store.children[0]).cursor);
  const bool is_bare = variable.kind == CXCursor_VarDecl &&
                       clang_Cursor_hasVarDeclGlobalStorage(variable) == 0 &&
                       clang_Cursor_isNull(clang_Cursor_getVarDeclInitializer(variable)) != 0;
  return is_bare ? std::optional(variable) : std::nullopt;
}

class FunctionWalk {
 public:
  FunctionWalk(const SourceMap& source, bool is_cpp, std::vector<Mutant>& found)
      : source_(source), changes_(source, is_cpp, found), found_(found) {}

  void function(const Node& node) {
    const CXTypeKind result = clang_getCanonicalType(clang_getCursorResultType(node.cursor)).kind;
    const bool outer = std::exchange(returns_reference_,
                                     result == CXType_LValueReference || result == CXType_RValueReference);
    const bool was_in_constexpr = is_in_constexpr_;
    is_in_constexpr_ |= node.kind() != CXCursor_LambdaExpr && is_constexpr(node.cursor);
    const size_t first = found_.size();
    const Node* last = nullptr;
    for (const Node& child : node.children) {
      const bool initialises = last != nullptr && node.kind() == CXCursor_Constructor &&
                               is_expression(child) &&
                               (last->kind() == CXCursor_MemberRef || last->kind() == CXCursor_TypeRef);
      if (initialises || clang_isStatement(child.kind()) != 0) visit(child);
      if (child.kind() == CXCursor_ParmDecl) lambdas_in(child);
      last = &child;
    }
    for (Mutant& mutant : std::span(found_).subspan(first)) {
      if (mutant.toggle) mutant.toggle->is_in_constexpr |= is_in_constexpr_;
    }
    is_in_constexpr_ = was_in_constexpr;
    returns_reference_ = outer;
  }

 private:
  [[nodiscard]] std::string_view word(Range range, size_t index) const {
    const auto tokens = source_.tokens_in(range);
    return index < tokens.size() ? tokens[index].range.in(source_.text()) : "";
  }

  void visit_all(std::span<const Node> nodes) {
    for (const Node& node : nodes) visit(node);
  }

  // Their bodies run later, even where the compiler works out all that is around them.
  void lambdas_in(const Node& node) {
    if (node.kind() == CXCursor_LambdaExpr) return function(node);
    for (const Node& child : node.children) lambdas_in(child);
  }

  void statement(const Node& node) {
    const std::optional<CXCursor> local = bare_local_set_by(node);
    const auto is_it = [&](CXCursor other) { return clang_equalCursors(other, *local) != 0; };
    // Without its first value the variable would hold whatever the stack does, and so would decide the fate.
    const bool is_cleared = local && std::ranges::none_of(set_locals_, is_it) && changes_.clear(node);
    if (!is_cleared &&
        (is_expression(node) || (source_.is_macro_use(node.range) && node.kind() != CXCursor_DeclStmt)))
      changes_.remove(node);
    visit(node, {.is_discarded = true});
  }

  void block(std::span<const Node> statements) {
    const size_t outer_count = set_locals_.size();
    for (const Node& inner : statements) {
      if (inner.kind() == CXCursor_CaseStmt || inner.kind() == CXCursor_DefaultStmt ||
          inner.kind() == CXCursor_LabelStmt)
        set_locals_.resize(outer_count);
      statement(inner);
      if (const std::optional<CXCursor> local = bare_local_set_by(inner)) set_locals_.push_back(*local);
    }
    set_locals_.resize(outer_count);
  }

  // A loop that always goes on would only show that some test runs it.
  void condition(const Node& node, bool both_ways) {
    if (constant_value(node)) return;
    visit(node, {.is_forced = changes_.force(node, both_ways) && both_ways});
  }

  // The condition is the first expression that no semicolon follows. One that declares a variable is not
  // forced.
  void choice(const Node& node) {
    const std::span<const Node> parts = node.children;
    const auto test = std::ranges::find_if(parts, [&](const Node& part) {
      return is_expression(part) && word({part.range.end, node.range.end}, 0) != ";";
    });
    if (test == parts.end() || test + 1 == parts.end()) return visit_all(parts);
    visit_all({parts.begin(), test});
    const bool declares = test != parts.begin() && test[-1].kind() == CXCursor_VarDecl;
    if (node.kind() == CXCursor_SwitchStmt) {
      visit(*test);
    } else if (!declares && word(node.range, 1) != "constexpr") {
      condition(*test, node.kind() == CXCursor_IfStmt);
    }
    for (const Node& branch : std::span(test + 1, parts.end())) statement(branch);
  }

  // libclang leaves out the parts that are missing, so only the semicolons tell which is which.
  void for_loop(const Node& node) {
    for (const Node& part : std::span(node.children).first(node.children.size() - 1)) {
      const auto before = source_.tokens_in({node.range.begin, part.range.begin});
      const bool is_test = is_expression(part) && !before.empty() &&
                           before.back().range.in(source_.text()) == ";" &&
                           word({part.range.end, node.range.end}, 0) == ";";
      is_test ? condition(part, false) : visit(part, {.is_discarded = true});
    }
    statement(node.children.back());
  }

  void variable(const Node& node) {
    const CXCursor value = clang_Cursor_getVarDeclInitializer(node.cursor);
    if (clang_Cursor_isNull(value) != 0 || node.children.empty()) return;
    const Node& last = node.children.back();
    const bool is_static = clang_Cursor_hasVarDeclGlobalStorage(node.cursor) == 1;
    if ((is_static && !has_call(last)) || is_constexpr(node.cursor)) return lambdas_in(last);
    const size_t first = found_.size();
    visit(last);
    // The compiler would work it out with every switch off.
    if (!is_in_constexpr_ || clang_isConstQualifiedType(clang_getCursorType(node.cursor)) == 0 ||
        !constant_value(last))
      return;
    for (Mutant& mutant : std::span(found_).subspan(first)) mutant.toggle.reset();
  }

  // The other children are the arguments of a template.
  void call(const Node& node) {
    const int count = clang_Cursor_getNumArguments(node.cursor);
    const bool has_template = std::ranges::count(node.children, CXCursor_TemplateRef, &Node::kind) != 0;
    const size_t arguments = std::min(static_cast<size_t>(std::max(count, 0)), node.children.size());
    if (clang::spelling(node.cursor) == "__builtin_expect" && arguments == 2)
      return visit(node.children.end()[-2]);
    visit_all(has_template && count >= 0 ? std::span(node.children).last(arguments) : node.children);
  }

  void expression(const Node& node, Use use) {
    if (is_implicit(node)) {
      // Then a 0 is the null pointer, and has no neighbour.
      if (value_kind(node) != ValueKind::pointer || !constant_value(node.children[0]))
        visit(node.children[0], use);
    } else if (node.kind() == CXCursor_UnaryExpr || changes_.change_constant(node) || node.children.empty()) {
      return;
    } else if (!binary_operator(node).empty()) {
      changes_.change_binary(node, use);
      for (const Node& operand : node.children)
        visit(operand, {.is_operand = is_loose(binary_operator(node))});
    } else {
      other_expression(node, use);
    }
  }

  void other_expression(const Node& node, Use use) {
    const std::span<const Node> parts = node.children;
    switch (node.kind()) {
      case CXCursor_UnaryOperator:
        changes_.change_unary(node, use);
        return visit_all(parts);
      case CXCursor_ParenExpr:
        return visit(parts[0], {use.is_discarded, use.is_forced, false});
      case CXCursor_ConditionalOperator:
        condition(parts[0], true);
        return visit_all(parts.subspan(1));
      case CXCursor_CallExpr:
        return call(node);
      case CXCursor_LambdaExpr:
        return function(node);
      case CXCursor_StmtExpr:
        // The last statement gives the value.
        for (const Node& inner : parts[0].children)
          &inner == &parts[0].children.back() ? visit(inner) : statement(inner);
        return;
      case CXCursor_MemberRefExpr:
        if (parts[0].range.begin == node.range.begin) visit(parts[0]);
        return;
      case CXCursor_CStyleCastExpr:
      case CXCursor_CXXStaticCastExpr:
      case CXCursor_CXXReinterpretCastExpr:
      case CXCursor_CXXFunctionalCastExpr:
      case CXCursor_CompoundLiteralExpr:
        if (value_kind(node) != ValueKind::pointer || constant_value(parts.back()) != 0) visit(parts.back());
        return;
      case CXCursor_UnexposedExpr:
        // A designator is constant.
        return visit_all(word(node.range, 0) == "[" || word(node.range, 0) == "." ? parts.last(1) : parts);
      case CXCursor_DeclRefExpr:
      case CXCursor_CXXTypeidExpr:
        return;
      default:
        return visit_all(parts);
    }
  }

  void visit(const Node& node, Use use = {}) {
    if (is_expression(node)) return expression(node, use);
    if (is_function_definition(node.cursor)) return function(node);
    const std::span<const Node> parts = node.children;
    if (parts.empty()) return;
    switch (node.kind()) {
      case CXCursor_CompoundStmt:
        return block(parts);
      case CXCursor_IfStmt:
      case CXCursor_WhileStmt:
      case CXCursor_SwitchStmt:
        return choice(node);
      case CXCursor_DoStmt:
        statement(parts.front());
        return condition(parts.back(), false);
      case CXCursor_ForStmt:
        return for_loop(node);
      case CXCursor_CXXForRangeStmt:
        visit_all(parts.first(parts.size() - 1));
        [[fallthrough]];
      case CXCursor_CaseStmt:
      case CXCursor_DefaultStmt:
      case CXCursor_LabelStmt:
        return statement(parts.back());
      case CXCursor_ReturnStmt:
        if (!returns_reference_) changes_.change_result(parts[0]);
        return visit(parts[0]);
      case CXCursor_VarDecl:
        return variable(node);
      case CXCursor_GCCAsmStmt:
        return;
      case CXCursor_StructDecl:
      case CXCursor_ClassDecl:
        for (const Node& member : parts) {
          member.kind() == CXCursor_FieldDecl || is_expression(member) ? lambdas_in(member) : visit(member);
        }
        return;
      default:
        if (clang_isStatement(node.kind()) != 0) visit_all(parts);
    }
  }

  const SourceMap& source_;
  Changes changes_;
  std::vector<Mutant>& found_;
  std::vector<CXCursor> set_locals_;  // which have a value on every way to here
  bool is_in_constexpr_ = false;
  bool returns_reference_ = false;
};

}  // namespace

bool is_function_definition(CXCursor cursor) {
  switch (cursor.kind) {
    case CXCursor_FunctionDecl:
    case CXCursor_FunctionTemplate:
    case CXCursor_CXXMethod:
    case CXCursor_Constructor:
    case CXCursor_Destructor:
    case CXCursor_ConversionFunction:
      return clang_isCursorDefinition(cursor) != 0;
    default:
      return false;
  }
}

std::vector<Mutant> mutants_of_function(CXCursor function, const SourceMap& source, bool is_cpp) {
  std::vector<Mutant> found;
  const Node tree = source.tree_of(function);
  FunctionWalk(source, is_cpp, found).function(tree);
  const uint32_t loop_bound = highest_loop_bound(tree);
  for (Mutant& mutant : found) mutant.loop_bound = loop_bound;
  return found;
}

}  // namespace manx::mutate
