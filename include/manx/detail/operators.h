// operators.h: applies the C++ operator that a check stands for, and finds whether a type has one of its own.
#ifndef MANX_DETAIL_OPERATORS_H
#define MANX_DETAIL_OPERATORS_H
#include <manx/detail/printer.h>

// An operator or a conversion of the user's choosing is applied below, and must not warn in our name.
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wsign-compare"
#pragma GCC diagnostic ignored "-Wsign-conversion"
#pragma GCC diagnostic ignored "-Wconversion"

// Files may differ in their operators, so a template that applies one takes this as an argument, or is
// static. The linker then keeps each file's own copy.
namespace {
struct ManxThisFile;
}

// Stands for an operand, and makes argument-dependent lookup search the global and the unnamed namespace too.
template <class T, class = ManxThisFile>
struct ManxOperand {
  T& value;
  operator T&() const { return value; }
};

namespace manx {
namespace detail {

template <class T>
T& any_lvalue();

// Calling an operator by its name finds one that was declared, and never the built-in one.
#define MANX_DECLARED(Name, op)                                                         \
  struct Name {                                                                         \
    template <class A, class B>                                                         \
    static auto find(A& a, B& b, Rank<2>) -> decltype(void(a.operator op(b)), char());  \
    template <class A, class B>                                                         \
    static auto find(A& a, B& b, Rank<1>) -> decltype(void(operator op(a, b)), char()); \
    template <class A, class B>                                                         \
    static long find(A& a, B& b, Rank<0>);                                              \
  }
template <class Op, class A, class B>
constexpr bool is_declared = sizeof(Op::find(any_lvalue<A>(), any_lvalue<B>(), Rank<2>())) == 1;

// C++20 makes the other operators from these two, with the operands in either order.
MANX_DECLARED(Equality, ==);
#ifdef __cpp_impl_three_way_comparison
// clang-format off
MANX_DECLARED(ThreeWay, <=>);
// clang-format on
#else
using ThreeWay = Equality;
#endif

template <int Check>
struct Operator;

// `fallback` serves a type that lacks the operator.
#define MANX_OPERATOR(check, op, fallback)                               \
  template <>                                                            \
  struct Operator<check> {                                               \
    MANX_DECLARED(Declared, op);                                         \
    template <class A, class B>                                          \
    static auto result(A& a, B& b) -> decltype(a op b);                  \
    template <class A, class B>                                          \
    static auto apply(A& a, B& b, Rank<1>) -> decltype(bool(a op b)) {   \
      return bool(a op b);                                               \
    }                                                                    \
    template <class A, class B>                                          \
    static auto apply(A& a, B& b, Rank<0>) -> decltype(bool(fallback)) { \
      return bool(fallback);                                             \
    }                                                                    \
  }
MANX_OPERATOR(MANX_IS_EQ, ==, a == b);
MANX_OPERATOR(MANX_IS_NE, !=, !(a == b));
MANX_OPERATOR(MANX_IS_LT, <, a < b);
MANX_OPERATOR(MANX_IS_LE, <=, a <= b);
MANX_OPERATOR(MANX_IS_GT, >, a > b);
MANX_OPERATOR(MANX_IS_GE, >=, a >= b);
#undef MANX_OPERATOR
#undef MANX_DECLARED

template <int Check, class A, class B>
constexpr bool finds_operator =
    is_declared<typename Operator<Check>::Declared, A, B> || is_declared<Equality, A, B> ||
    is_declared<Equality, B, A> || is_declared<ThreeWay, A, B> || is_declared<ThreeWay, B, A>;

template <class T>
struct Unrelated {};

// A test may declare a global operator for a type of another namespace. One that takes anything does not
// count.
template <int Check, class A, class B>
constexpr bool has_global_operator =
    !finds_operator<Check, A, B> && finds_operator<Check, ManxOperand<A>, ManxOperand<B>> &&
    !finds_operator<Check, ManxOperand<Unrelated<A>>, ManxOperand<Unrelated<B>>>;

template <int Check, class A, class B>
constexpr bool has_own_operator = finds_operator<Check, A, B> || has_global_operator<Check, A, B>;

template <int Check, class A, class B, class = If<has_global_operator<Check, A, B>>>
static auto holds(A& a, B& b, Rank<2> /*global*/)
    -> decltype(Operator<Check>::apply(any_lvalue<ManxOperand<A>>(), any_lvalue<ManxOperand<B>>(),
                                       Rank<1>())) {
  ManxOperand<A> first{a};
  ManxOperand<B> second{b};
  return Operator<Check>::apply(first, second, Rank<1>());
}
template <int Check, class A, class B>
static auto holds(A& a, B& b, Rank<1> /*usual*/) -> decltype(Operator<Check>::apply(a, b, Rank<1>())) {
  return Operator<Check>::apply(a, b, Rank<1>());
}
template <int Check, class A, class B>
static bool holds(A& /*a*/, B& /*b*/, Rank<0> /*none*/) {
  static_assert(Check < 0,
                "these types lack the check's operator: declare one that gives a bool, in the namespace of "
                "either or the global one, or check their parts");
  return false;
}
template <int Check, class A, class B>
static bool holds(A& a, B& b) {
  return holds<Check>(a, b, Rank<2>());
}

}  // namespace detail
}  // namespace manx

#pragma GCC diagnostic pop
#endif
