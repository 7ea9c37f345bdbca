#include "tools/paths/source/subjects.hpp"

#include "tools/paths/source/declarations.hpp"

namespace manx::paths {
namespace {

// Each variable that a macro declares has its own, as no offset in a file would be.
size_t place_of(CXCursor variable) { return clang_getCursorLocation(variable).int_data; }

std::optional<Integer> whole_constant_of(CXCursor expression) {
  const ValueType::Kind kind = value_type_of(clang_getCursorType(expression)).kind;
  if (kind == ValueType::Kind::real) return std::nullopt;
  if (kind == ValueType::Kind::pointer || kind == ValueType::Kind::text) {
    expression = bare(expression);
    if (is_cast(expression)) expression = bare(clang::children(expression).back());
    if (kind_of(expression) == CXCursor_GNUNullExpr || kind_of(expression) == CXCursor_CXXNullPtrLiteralExpr)
      return 0;
  }
  const std::optional<Constant> constant = constant_of(expression);
  return constant ? std::optional(constant->whole) : std::nullopt;
}

}  // namespace

// A variable that is only read always stands in an implicit conversion.
Subjects::Subjects(CXCursor function) {
  clang_visitChildren(
      function,
      [](CXCursor cursor, CXCursor parent, CXClientData written) {
        if (kind_of(cursor) == CXCursor_DeclRefExpr && kind_of(parent) != CXCursor_UnexposedExpr)
          static_cast<std::set<size_t>*>(written)->insert(place_of(clang_getCursorReferenced(cursor)));
        return CXChildVisit_Recurse;
      },
      &written_);
}

Constraint Subjects::of_value(CXCursor expression) const {
  expression = bare(expression);
  const ValueType type = value_type_of(clang_getCursorType(expression));
  Constraint constraint{.values = ~ValueSet(0, 0)};
  if (type.kind == ValueType::Kind::integer) constraint.domain = {type.least, type.most};
  if (type.kind == ValueType::Kind::boolean) constraint.domain = {0, 1};
  if (kind_of(expression) != CXCursor_DeclRefExpr) {
    constraint.subject.name = text_of(expression);
    return constraint;
  }
  const CXCursor variable = clang_getCursorReferenced(expression);
  const CXType declared = clang_getCanonicalType(clang_getCursorType(variable));
  constraint.subject = {short_name_of(variable), Subject::Kind::changing, place_of(variable)};
  if (type.kind != ValueType::Kind::other && clang_isVolatileQualifiedType(declared) == 0 &&
      clang_getNonReferenceType(declared).kind == declared.kind &&
      clang_Cursor_hasVarDeclGlobalStorage(variable) == 0 && !written_.contains(place_of(variable))) {
    constraint.subject.kind =
        kind_of(variable) == CXCursor_ParmDecl ? Subject::Kind::parameter : Subject::Kind::local;
  }
  return constraint;
}

Constraint Subjects::of_condition(CXCursor condition) const {
  bool is_negated = false;
  for (condition = bare(condition); kind_of(condition) == CXCursor_UnaryOperator &&
                                    clang_getCursorUnaryOperatorKind(condition) == CXUnaryOperator_LNot;
       condition = bare(clang::children(condition).front()))
    is_negated = !is_negated;
  std::optional<Constraint> found;
  if (kind_of(condition) == CXCursor_BinaryOperator && is_comparison(condition)) {
    const std::vector<CXCursor> sides = clang::children(condition);
    for (size_t side = 0; side < 2 && !found; ++side) {
      const std::optional<Integer> constant = whole_constant_of(sides[1 - side]);
      // A negative value changes on its way to an unsigned comparison.
      const ValueType compared = value_type_of(clang_getCursorType(sides[side]));
      const bool may_change = compared.kind == ValueType::Kind::integer && compared.least == 0 &&
                              value_type_of(clang_getCursorType(bare(sides[side]))).least < 0;
      if (!constant || may_change) continue;
      found = of_value(sides[side]);
      found->values = ValueSet::where(relation_of(condition, side == 1), *constant);
    }
  }
  Constraint constraint = found ? std::move(*found) : of_value(condition);
  if (is_negated) constraint.values = ~constraint.values;
  return constraint;
}

std::optional<Constraint> Subjects::of_start(CXCursor statement) {
  const std::vector<CXCursor> parts = clang::children(statement);
  const bool is_declaration = kind_of(statement) == CXCursor_DeclStmt && parts.size() == 1;
  const bool is_assignment = kind_of(statement) == CXCursor_BinaryOperator &&
                             clang_getCursorBinaryOperatorKind(statement) == CXBinaryOperator_Assign &&
                             kind_of(parts[0]) == CXCursor_DeclRefExpr;
  if (!is_declaration && !is_assignment) return std::nullopt;
  const std::optional<Integer> value =
      whole_constant_of(is_declaration ? clang_Cursor_getVarDeclInitializer(parts[0]) : parts[1]);
  if (!value) return std::nullopt;
  return Constraint{{.declared_at = place_of(clang_getCursorReferenced(parts[0]))}, {}, {*value, *value}};
}

}  // namespace manx::paths
