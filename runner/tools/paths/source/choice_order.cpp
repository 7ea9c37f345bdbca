#include "tools/paths/source/choice_order.hpp"

#include <algorithm>
#include <utility>

#include "support/text.hpp"
#include "tools/paths/source/hidden_branches.hpp"
#include "tools/paths/source/syntax.hpp"

namespace manx::paths {
namespace {

// GCC wants the simpler arm last.
enum class Simplicity : uint8_t { expression, variable, address, constant };

CXType plain_type_of(CXCursor cursor) { return clang_getCanonicalType(clang_getCursorType(cursor)); }

bool is_real(CXType type) { return type.kind >= CXType_Float && type.kind <= CXType_LongDouble; }

bool is_variable(CXCursor name) {
  const CXCursor declaration = clang_getCursorReferenced(name);
  return kind_of(name) == CXCursor_DeclRefExpr &&
         (kind_of(declaration) == CXCursor_VarDecl || kind_of(declaration) == CXCursor_ParmDecl);
}

bool reads_variable(CXCursor expression) {
  return is_variable(expression) || (kind_of(expression) != CXCursor_UnaryExpr &&
                                     std::ranges::any_of(clang::children(expression), reads_variable));
}

// Without parentheses and conversions, written or not.
CXCursor uncast(CXCursor expression) {
  for (expression = bare(expression); is_cast(expression);) {
    const std::vector<CXCursor> parts = clang::children(expression);
    if (parts.empty()) break;
    expression = bare(parts.back());
  }
  return expression;
}

// A function, a variable that is not on the stack, or a part of one.
bool has_fixed_address(CXCursor object) {
  object = bare(object);
  const std::vector<CXCursor> parts = clang::children(object);
  if (kind_of(object) == CXCursor_DeclRefExpr) {
    return is_variable(object) ? clang_Cursor_hasVarDeclGlobalStorage(clang_getCursorReferenced(object)) == 1
                               : plain_type_of(object).kind == CXType_FunctionProto;
  }
  const bool is_part = kind_of(object) == CXCursor_MemberRefExpr ||
                       (kind_of(object) == CXCursor_ArraySubscriptExpr && constant_of(parts.back()));
  return is_part && !parts.empty() && plain_type_of(bare(parts[0])).kind != CXType_Pointer &&
         has_fixed_address(parts[0]);
}

// What a conversion must keep if it is to need no code.
struct Shape {
  explicit Shape(CXType type)
      : size(clang_Type_getSizeOf(type)), is_float(is_real(type)), is_bool(type.kind == CXType_Bool) {}
  bool operator==(const Shape&) const = default;

  long long size;
  bool is_float;
  bool is_bool;
};

// Whether its conversions, and one more to `wanted`, give the variable back as it is.
bool comes_back(CXCursor arm, CXCursor variable, Shape wanted) {
  for (; clang_equalCursors(arm, variable) == 0; arm = clang::children(arm).back()) {
    const Shape between(plain_type_of(arm));
    if (between.size < wanted.size || between.is_float != wanted.is_float) return false;
  }
  // A bool is widened and tested anew.
  return Shape(plain_type_of(variable)) == wanted && !wanted.is_bool;
}

Simplicity simplicity_of(CXCursor arm, Shape wanted, bool is_cpp) {
  using enum Simplicity;
  const CXCursor core = uncast(arm);
  const CXType type = plain_type_of(core);
  const CXCursorKind kind = kind_of(core);
  if (kind == CXCursor_CXXNullPtrLiteralExpr || kind == CXCursor_GNUNullExpr) return constant;
  // In C a const variable is no constant.
  if (kind != CXCursor_StringLiteral && constant_of(core) && (is_cpp || !reads_variable(core)))
    return constant;
  if (kind == CXCursor_StringLiteral) return address;
  if (clang_getCursorUnaryOperatorKind(core) == CXUnaryOperator_AddrOf)
    return has_fixed_address(clang::children(core).front()) ? address : expression;
  if (type.kind == CXType_FunctionProto || clang_getArrayElementType(type).kind != CXType_Invalid) {
    // A parameter that is written as an array is a pointer.
    if (kind_of(clang_getCursorReferenced(core)) == CXCursor_ParmDecl) return variable;
    return has_fixed_address(core) ? address : expression;
  }
  if (kind == CXCursor_CXXThisExpr) return variable;
  const bool is_reference = plain_type_of(clang_getCursorReferenced(core)).kind == CXType_LValueReference;
  return is_variable(core) && !is_reference && comes_back(arm, core, wanted) ? variable : expression;
}

// With a NaN, `a < b` and `a >= b` are both false.
bool has_no_opposite(CXCursor test) {
  const CXBinaryOperatorKind kind = clang_getCursorBinaryOperatorKind(test);
  return kind >= CXBinaryOperator_LT && kind <= CXBinaryOperator_GE &&
         is_real(plain_type_of(clang::children(test).front()));
}

bool is_flag(CXCursor test) {
  return plain_type_of(test).kind == CXType_Bool && !is_comparison(test) && !logic_in(test) &&
         clang_Cursor_isBitField(clang_getCursorReferenced(test)) == 0;
}

// What becomes of a choice's value, as far as GCC moves that into the arms.
struct Use {
  std::vector<Shape> shapes;  // its own, and each narrower one that it is converted to
  bool is_condition = false;
  bool becomes_bool = false;
  bool is_cast_at_once = false;
  bool is_in_arithmetic = false;  // before it is made narrower
};

bool keeps_low_bits(CXCursor operation) {
  const std::string sign =
      clang::take(clang_getBinaryOperatorKindSpelling(clang_getCursorBinaryOperatorKind(operation)));
  return !sign.empty() && contains("+-*&|^", sign.substr(0, 1)) && (sign.size() == 1 || sign.back() == '=');
}

Use use_of(CXCursor choice, std::span<const CXCursor> around) {
  Use use{{Shape(plain_type_of(choice))}};
  bool is_direct = true;
  bool is_in_arithmetic = false;
  for (size_t index = around.size(); index-- != 0;) {
    const CXCursor outer = around[index];
    if (kind_of(outer) == CXCursor_ParenExpr) continue;
    use.is_condition = is_direct && (clang_Cursor_isNull(outer) != 0 ||
                                     clang_getCursorUnaryOperatorKind(outer) == CXUnaryOperator_LNot);
    if (keeps_low_bits(outer)) {
      // A constant goes into the arms first, and leaves no variable there.
      if (kind_of(outer) == CXCursor_BinaryOperator &&
          std::ranges::any_of(clang::children(outer),
                              [](CXCursor it) { return constant_of(it).has_value(); }))
        break;
      is_in_arithmetic = true;
    } else if (!is_cast(outer) && kind_of(outer) != CXCursor_UnexposedExpr) {
      break;
    }
    const Shape shape(plain_type_of(outer));
    const Shape last = use.shapes.back();
    use.becomes_bool |= is_direct && shape.is_bool;
    use.is_cast_at_once |= std::exchange(is_direct, false) && is_cast(outer) && shape != last;
    if (shape.is_bool || shape.is_float != last.is_float) break;
    if (shape.size <= 0 || shape.size >= last.size) continue;
    use.shapes.push_back(shape);
    use.is_in_arithmetic = is_in_arithmetic;
  }
  return use;
}

bool depends_on_template(CXCursor arm) {
  return clang_Type_getSizeOf(plain_type_of(arm)) == CXTypeLayoutError_Dependent ||
         kind_of(clang_getCursorReferenced(uncast(arm))) == CXCursor_NonTypeTemplateParameter;
}

bool is_swapped(CXCursor choice, const Use& use, bool is_out_of_order, bool is_cpp, bool is_later_c) {
  const std::vector<CXCursor> parts = clang::children(choice);
  CXCursor test = uncast(parts[0]);
  bool is_negated = false;
  for (; clang_getCursorUnaryOperatorKind(test) == CXUnaryOperator_LNot; is_negated = !is_negated)
    test = uncast(clang::children(test).front());
  // In C, `flag == false` is read as `!flag`.
  if (const CXBinaryOperatorKind kind = clang_getCursorBinaryOperatorKind(test);
      !is_cpp && (kind == CXBinaryOperator_EQ || kind == CXBinaryOperator_NE)) {
    const std::vector<CXCursor> sides = clang::children(test);
    if (const std::optional<Constant> value = constant_of(sides[1]); value && is_flag(bare(sides[0]))) {
      is_negated = is_negated != ((kind == CXBinaryOperator_EQ) == (value->whole == 0));
      test = bare(sides[0]);
    }
  }

  // Where the opposite of a test needs a `!`, GCC swaps the arms to be rid of it, unless they have effects.
  if (!is_cpp && is_flag(test))
    return is_out_of_order && (use.is_cast_at_once || (!is_negated && has_side_effects(choice)));
  if (is_later_c && has_no_opposite(test)) return is_negated && is_out_of_order;
  if (is_flag(test) || has_no_opposite(test))
    return is_negated && (is_out_of_order || !has_side_effects(choice));
  return is_out_of_order;
}

}  // namespace

// GCC orders the arms anew at each conversion that makes them narrower. A tie leaves them as they are.
ArmOrder order_of_arms(CXCursor choice, std::span<const CXCursor> around, bool is_cpp, int gcc_release) {
  // From GCC 14, C keeps a `!` and a bool as they are written.
  const bool is_later_c = !is_cpp && gcc_release >= 14;
  const std::vector<CXCursor> parts = clang::children(choice);
  const auto is_void = [](CXCursor arm) { return plain_type_of(arm).kind == CXType_Void; };
  if (is_cpp && (is_void(parts[1]) || is_void(parts[2]))) return {};
  const Use use = use_of(choice, around);
  // `on ? ready : false` is `on && ready`.
  const bool is_truth = is_cpp ? use.shapes[0].is_bool : use.is_condition || use.becomes_bool;
  for (const size_t arm : {size_t{1}, size_t{2}}) {
    const std::optional<Constant> other = constant_of(parts[3 - arm]);
    if (!other || constant_of(parts[arm])) continue;
    const bool is_test = is_comparison(bare(parts[arm])) || logic_in(parts[arm]);
    if (is_later_c && !use.is_condition && is_flag(bare(parts[arm]))) continue;
    if (!is_truth && !(is_test && (other->real == 0 || other->real == 1))) continue;
    const bool needs_opposite = (other->real == 0) == (arm == 2);
    const bool has_opposite = is_swapped(choice, use, needs_opposite, is_cpp, is_later_c);
    return {has_opposite, false, has_opposite == needs_opposite && !use.is_condition ? arm : 0};
  }
  std::vector<bool> verdicts;
  bool is_out_of_order = false;
  for (const Shape shape : use.shapes) {
    // In C a cast or a test of the value reaches the arms first, and a variable is then no simpler than the
    // rest.
    const bool is_too_late = !is_cpp && verdicts.empty() && (use.is_condition || use.is_cast_at_once);
    const Simplicity first = simplicity_of(parts[1], shape, is_cpp);
    const Simplicity second = simplicity_of(parts[2], shape, is_cpp);
    if (first != second && (!is_too_late || std::max(first, second) != Simplicity::variable))
      is_out_of_order = first > second;
    verdicts.push_back(is_swapped(choice, use, is_out_of_order, is_cpp, is_later_c));
  }
  return {verdicts.back(), depends_on_template(parts[1]) || depends_on_template(parts[2]) ||
                               (use.is_in_arithmetic && verdicts.front() != verdicts.back())};
}

bool may_be_folded(CXCursor choice) {
  const std::vector<CXCursor> parts = clang::children(choice);
  if (constant_of(parts[1]) && constant_of(parts[2])) return true;
  const CXCursor test = bare(parts[0]);
  return is_comparison(test) && std::ranges::any_of(clang::children(test), [&](CXCursor operand) {
           const std::string text = text_of(bare(operand));
           return text == text_of(bare(parts[1])) || text == text_of(bare(parts[2]));
         });
}

}  // namespace manx::paths
