// hidden_operators.h: refuses a C++ comparison whose operator only the place of the check can see.
//
// A check applies the operator inside a template, which misses one that a using-directive brings in, or that
// stands in the test's own namespace. To hand it over would cost flash at each check. So the check looks the
// operator up in its place, for stand-ins of the operands, and must find what the template finds.
#ifndef MANX_DETAIL_HIDDEN_OPERATORS_H
#define MANX_DETAIL_HIDDEN_OPERATORS_H
#include <manx/detail/operators.h>

namespace manx {
namespace detail {
namespace stand_ins {

struct Anything {
  template <class T>
  Anything(const T& value);  // NOLINT(google-explicit-constructor)
};

struct NoOperator {
  char unlike_any_result[251];
};

// A compiler's error for an ambiguous operator quotes this name.
struct a_check_cannot_use_an_operator_of_another_namespace {};
using Heir = a_check_cannot_use_an_operator_of_another_namespace;

// The first loses to any operator of the user's that takes a StandIn. The others beat the built-in operator,
// and tie with one that takes the base of an HeirOf.
#define MANX_FALLBACKS(op)                                  \
  template <class = Heir>                                   \
  NoOperator operator op(Anything a, Anything b);           \
  template <class = Heir>                                   \
  NoOperator operator op(const Heir& a, const Heir& b);     \
  template <class T, class = If<!IsObject<T>::value, Heir>> \
  NoOperator operator op(const Heir& a, const T& b);        \
  template <class T, class = If<!IsObject<T>::value, Heir>> \
  NoOperator operator op(const T& a, const Heir& b);
MANX_EACH(MANX_FALLBACKS, ==, !=, <, <=, >, >=)
#undef MANX_FALLBACKS

// A template deduces its arguments from a base, but not through a conversion.
template <class T, int Side>
struct HeirOf : T, Heir {};

// Converts to T, and perhaps to its bases, in a way that no built-in operator can use. The two sides differ,
// so that std::rel_ops does not take them.
template <class T, bool AlsoToBases, int Side, class = ManxOperand<char>, class = ManxThisFile>
struct StandIn {
  template <class To, class = If<AlsoToBases || __is_same(const volatile To, const volatile T)>,
            class = decltype(any_lvalue<const volatile To*>() = static_cast<T*>(nullptr))>
  operator To&() const;  // NOLINT(google-explicit-constructor)
};

}  // namespace stand_ins

template <class T, bool AlsoToBases, int Side,
          bool CanHaveOperator = __is_enum(T) || __is_class(T) || __is_union(T)>
struct StandInFor {
  using Type = stand_ins::StandIn<T, AlsoToBases, Side>;
  using Stranger = stand_ins::StandIn<Unrelated<T>, false, Side>;
};
template <class T, bool AlsoToBases, int Side>
struct StandInFor<T, AlsoToBases, Side, false> {
  using Type = T;
  using Stranger = T;
};

template <class T, int Side, class = If<(sizeof(T) != 0)>,
          class = If<__is_class(T) && !__is_final(T) && !__is_polymorphic(T)>>
stand_ins::HeirOf<T, Side>& heir_of(Rank<1> /*class*/);
template <class T, int Side, class = If<!IsObject<T>::value>>
T& heir_of(Rank<0> /*scalar*/);

struct Ambiguous {};

template <int Check, class A, class B>
auto result_size(Rank<1> /*found*/)
    -> char (*)[sizeof(Operator<Check>::result(any_lvalue<A>(), any_lvalue<B>()))];
template <int Check, class A, class B>
Ambiguous* result_size(Rank<0> /*ambiguous*/);

// What a check applies its operator to, and the size of the result unless it sees another operator. An
// operator that also takes the strangers takes anything, and does not count.
template <class Size, class A = int, class B = int, class StrangeA = int, class StrangeB = int>
struct Lookup {
  using First = A;
  using Second = B;
  using FirstStranger = StrangeA;
  using SecondStranger = StrangeB;
  static constexpr size_t size = sizeof(*Size());
};
template <class A, class B, class StrangeA, class StrangeB>
struct Lookup<Ambiguous*, A, B, StrangeA, StrangeB> : Lookup<bool*> {};

template <int Check, class A, class B, bool AlsoToBases = !has_own_operator<Check, A, B>,
          class First = StandInFor<A, AlsoToBases, 0>, class Second = StandInFor<B, AlsoToBases, 1>>
using LookupFor =
    Lookup<decltype(result_size<Check, typename First::Type, typename Second::Type>(Rank<1>())),
           typename First::Type, typename Second::Type, typename First::Stranger, typename Second::Stranger>;

// The same for operator templates, where the check would compare what a class converts to.
template <int Check, class A, class B, class = If<!has_own_operator<Check, A, B>>,
          class First = decltype(heir_of<A, 0>(Rank<1>())), class Second = decltype(heir_of<B, 1>(Rank<1>())),
          class Size = decltype(result_size<Check, First, Second>(Rank<1>()))>
If<sizeof(*Size()) == sizeof(stand_ins::NoOperator), Lookup<Size, First, Second>> template_lookup(
    Rank<1> /*converts*/);
template <int Check, class A, class B>
Lookup<bool*> template_lookup(Rank<0> /*others*/);

// Both lookups as plain variables, which are the quickest to compile at each check.
template <class Plain = Lookup<bool*>, class Templates = Plain>
struct Lookups {
  static typename Plain::First a;
  static typename Plain::Second b;
  static typename Plain::FirstStranger strange_a;
  static typename Plain::SecondStranger strange_b;
  static typename Templates::First heir_a;
  static typename Templates::Second heir_b;
  enum : size_t { size = Plain::size, heir_size = Templates::size };
};

}  // namespace detail
}  // namespace manx

#endif
