// checks_cpp.h: picks the function for each check's operand types, in C++.
//
// Numbers and pointers go by value, so a bit-field, a register or a static constant needs no address.
// Other types go by reference to their own operators. There is one copy for each pair of types.
#ifndef MANX_DETAIL_CHECKS_CPP_H
#define MANX_DETAIL_CHECKS_CPP_H
#include <manx/detail/calls.h>
#include <manx/detail/exceptions.h>
#include <manx/detail/hidden_operators.h>
#include <manx/detail/literals.h>
#include <manx/detail/operators.h>
#include <manx/detail/printer.h>
#include <manx/detail/records.h>

// An operator or a conversion of the user's choosing is applied below, and must not warn in our name.
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wold-style-cast"
#pragma GCC diagnostic ignored "-Wsign-compare"
#pragma GCC diagnostic ignored "-Wsign-conversion"
#pragma GCC diagnostic ignored "-Wconversion"

namespace manx {
namespace detail {

// A result type for each pair of operand types.
template <class A, class B>
struct Pair {
  enum Held : bool {};
  friend Pair pair_of(Held /*held*/) { return {}; }
};

// Differs between operand types. Without it, GCC shares one label among a template's inlined instances.
template <class T>
constexpr unsigned type_hash() {
  unsigned hash = 0;
  for (const char* c = __PRETTY_FUNCTION__; *c != 0; ++c) hash = (hash * 33 + unsigned(*c)) & 0xffffff;
  return hash;
}
template <class T>
constexpr unsigned type_id = type_hash<T>();

template <class T>
constexpr bool is_number = Traits<T>::is_scalar && !Traits<T>::is_pointer;
template <class T>
constexpr bool is_enum = __is_enum(T);
template <class T>
constexpr bool is_pointer = Traits<T>::is_pointer;

template <class T>
typename Traits<T>::Wide widen(T value) {
  return (typename Traits<T>::Wide)value;
}

template <int Check, class A, class B>
__attribute__((always_inline)) inline bool compare_numbers(A a, B b, const void* site) {
  constexpr int how = MANX_HOW(Check, Traits<A>::kind, Traits<B>::kind);
  return Traits<A>::fits_word && Traits<B>::fits_word ? manx_compare_words((long)a, (long)b, how, site)
                                                      : manx_compare_at(site, how, widen(a), widen(b));
}

template <int Check>
bool compare_addresses(const volatile void* a, const volatile void* b, const void* site) {
  return manx_compare_words((long)a, (long)b, MANX_HOW(Check, MANX_KIND_POINTER, MANX_KIND_POINTER), site);
}

// The common type makes a pointer to a class equal a pointer to any of its bases.
template <int Check, bool HasLiteral, class A, class B>
bool compare_pointers(A a, B b, const void* site) {
  static_assert(!HasLiteral, "this would compare a string literal's address: use CHECK_STR or strcmp");
  using Common = decltype(true ? A() : B());
  return compare_addresses<Check>(widen<Common>(a), widen<Common>(b), site);
}

// How many elements two strings or containers start with alike.
template <class A, class B>
auto common_start(const A& a, const B& b, Rank<1> /*containers*/)
    -> If<Traits<decltype(+*a.begin() + *b.begin())>::is_scalar, size_t> {
  size_t count = 0;
  auto y = b.begin();
  for (auto x = a.begin(); x != a.end() && y != b.end() && *x == *y; ++x, ++y) ++count;
  return count;
}
template <class A, class B>
size_t common_start(const A& /*a*/, const B& /*b*/, Rank<0> /*others*/) {
  return 0;
}

template <class A, class B>
bool fail_printing(const void* site, int check, uintptr_t begun, const A& a, const B& b) {
  const size_t alike = common_start(a, b, Rank<1>());
  Printer(alike).print(a);
  manx_send_value(MANX_KIND_NEXT, nullptr, 0);
  Printer(alike).print(b);
  return manx_failed(site, check, begun);
}

// A class that only converts to a number or a pointer, such as an atomic or a register, is compared as that.
template <int Check, bool HasLiteral, class A, class B>
static auto compare_objects(A& a, B& b, const void* site, Rank<2> /*numbers*/)
    -> If<is_number<decltype(+a)> && is_number<decltype(+b)> && !has_own_operator<Check, A, B>, bool> {
  return compare_numbers<Check>(+a, +b, site);
}
template <int Check, bool HasLiteral, class A, class B>
static auto compare_objects(A& a, B& b, const void* site, Rank<1> /*pointers*/)
    -> If<is_pointer<decltype(+a)> && is_pointer<decltype(+b)> && !has_own_operator<Check, A, B>, bool> {
  return compare_pointers<Check, HasLiteral>(+a, +b, site);
}
template <int Check, bool HasLiteral, class A, class B>
static bool compare_objects(A& a, B& b, const void* site, Rank<0> /*others*/) {
  return holds<Check>(a, b) || fail_printing(site, Check, manx_begin(), a, b);
}

// Only an enum among the numbers can have an operator of its own.
template <int Check, class A, class B, bool HasEnum = is_enum<A> || is_enum<B>>
constexpr bool is_plain_pair = is_number<A> && is_number<B>;
template <int Check, class A, class B>
constexpr bool is_plain_pair<Check, A, B, true> =
    is_number<A> && is_number<B> && !has_own_operator<Check, A, B>;

template <int Check, bool HasLiteral, class A, class B>
__attribute__((always_inline)) inline If<is_plain_pair<Check, A, B>, bool> compare_scalars(A a, B b,
                                                                                           const void* site) {
  return compare_numbers<Check>(a, b, site);
}
template <int Check, bool HasLiteral, class A, class B>
static If<is_number<A> && !is_plain_pair<Check, A, B>, bool> compare_scalars(A a, B b, const void* site) {
  return holds<Check>(a, b) || fail_printing(site, Check, manx_begin(), a, b);
}
template <int Check, bool HasLiteral, class A, class B>
If<is_pointer<A>, bool> compare_scalars(A a, B b, const void* site) {
  return compare_pointers<Check, HasLiteral>(a, b, site);
}

// Only a pair that can have an operator of its own needs a copy of the check in each file.
template <bool CanHaveOperator>
struct ScopeOf {
  using Type = void;
};
template <>
struct ScopeOf<true> {
  using Type = ManxThisFile;
};
template <class A, class B>
using Scope = typename ScopeOf<is_enum<A> || is_enum<B> || IsObject<A>::value || IsObject<B>::value>::Type;

// Has one member, which enables one overload of `compare`. Every check tries them all, and this is worked out
// only once for a pair of types.
template <class A, class B, bool AIsObject = IsObject<A>::value, bool BIsObject = IsObject<B>::value,
          bool AreAlike = (is_number<A> && is_number<B>) || (is_pointer<A> && is_pointer<B>)>
struct Choose {};
#define MANX_CHOOSE(Member, ...)     \
  template <class A, class B>        \
  struct Choose<A, B, __VA_ARGS__> { \
    using Member = Scope<A, B>;      \
  }
MANX_CHOOSE(Scalars, false, false, true);
MANX_CHOOSE(Objects, true, true, false);
MANX_CHOOSE(ObjectFirst, true, false, false);
MANX_CHOOSE(ObjectSecond, false, true, false);
#undef MANX_CHOOSE

struct Null;

// As members, the overloads need not be given the check at each call, which compiles sooner.
template <int Check, bool HasLiteral>
struct Comparison {
  template <class A, class B, class = typename Choose<A, B>::Scalars>
  MANX_CALL static typename Pair<A, B>::Held compare(A a, B b) {
    return typename Pair<A, B>::Held(compare_scalars<Check, HasLiteral>(a, b, __builtin_return_address(0)));
  }

// An object stays as const as it came, since that can choose the operator. Anything else may be a bit-field.
#define MANX_COMPARE_OBJECTS(Member, First, Second)                                        \
  template <class A, class B, class = typename Choose<A, B>::Member>                       \
  MANX_AT_SITE static typename Pair<A, B>::Held compare(First a, Second b) {               \
    return typename Pair<A, B>::Held(                                                      \
        compare_objects<Check, HasLiteral>(a, b, __builtin_return_address(0), Rank<2>())); \
  }
  MANX_COMPARE_OBJECTS(Objects, A&&, B&&)
  MANX_COMPARE_OBJECTS(ObjectFirst, A&&, const B&)
  MANX_COMPARE_OBJECTS(ObjectSecond, const A&, B&&)
#undef MANX_COMPARE_OBJECTS

  // A pointer against NULL or 0, which arrive as numbers unless a parameter asks for a pointer.
  template <class T>
  MANX_CALL static typename Pair<T*, Null>::Held compare(T* a, Null* /*null*/) {
    return typename Pair<T*, Null>::Held(
        compare_addresses<Check>(widen(a), nullptr, __builtin_return_address(0)));
  }
  template <class T>
  MANX_CALL static typename Pair<Null, T*>::Held compare(Null* /*null*/, T* b) {
    return typename Pair<Null, T*>::Held(
        compare_addresses<Check>(nullptr, widen(b), __builtin_return_address(0)));
  }

  template <class Never = void>
  static bool compare(...) {
    static_assert(sizeof(Never*) == 0,
                  "a comparison takes two numbers, two pointers, or a class with the operator: cast the "
                  "operands to a standard type, or check their parts");
    return false;
  }
};

// Two arrays differ in address whatever they hold.
template <bool HasLiteral>
struct Inequality : Comparison<MANX_IS_NE, HasLiteral> {
  using Comparison<MANX_IS_NE, HasLiteral>::compare;

  template <class A, size_t ASize, class B, size_t BSize, class = If<!HasLiteral && ASize != 0>>
  static typename Pair<A*, B*>::Held compare(A (& /*a*/)[ASize], B (& /*b*/)[BSize]) {
    static_assert(ASize == 0, "this would compare the addresses of two arrays: use memcmp or strcmp");
    return {};
  }
};

template <class Never = void>
bool near(...) {
  static_assert(sizeof(Never*) == 0,
                "CHECK_NEAR takes three numbers: cast the operands to a standard type, or check their parts");
  return false;
}

template <class A, class B, class Tolerance>
MANX_CALL If<is_number<A> && is_number<B> && is_number<Tolerance>, typename Pair<A, Pair<B, Tolerance>>::Held>
near(A a, B b, Tolerance tolerance) {
  constexpr int how = MANX_HOW(Traits<Tolerance>::kind, Traits<A>::kind, Traits<B>::kind);
  return typename Pair<A, Pair<B, Tolerance>>::Held(
      manx_near_at(__builtin_return_address(0), how, widen(a), widen(b), widen(tolerance)));
}

// The elements of a row, through all its dimensions. `Shape` is the row with its elements made alike.
template <class T>
struct Row {
  using Element = T;
  using Shape = char;
  static constexpr size_t width = 1;
};
template <class T, size_t Size>
struct Row<T[Size]> {
  using Element = typename Row<T>::Element;
  using Shape = typename Row<T>::Shape[Size];
  static constexpr size_t width = Size * Row<T>::width;
};

// The type whose operator a check applies. CHECK_ARRAY's operands are the elements of rows.
template <class T>
struct Compared {
  using Type = T;
};
template <class T>
struct Compared<T&> {
  using Type = T;
};
template <class T>
struct Compared<Row<T>> {
  using Type = typename Row<T>::Element;
};

template <int Check, class A, class B, class = Scope<A, B>>
struct LookupOfTypes {
  using Type = Lookups<LookupFor<Check, A, B>, decltype(template_lookup<Check, A, B>(Rank<1>()))>;
};
template <int Check, class A, class B>
struct LookupOfTypes<Check, A, B, void> {
  using Type = Lookups<>;
};

template <int Check, class A, class B>
LookupOfTypes<Check, typename Compared<A>::Type, typename Compared<B>::Type> lookup_of(Pair<A, B> operands);

template <int Check, class Held>
struct LookupOf {
  using Type = typename decltype(lookup_of<Check>(pair_of(Held())))::Type;
};

// Pointers go to the operator, which makes one to a class equal one to its base.
template <class A, class B>
If<is_plain_pair<MANX_IS_EQ, A, B>, bool> compare_rows(A* a, B* b, size_t count, size_t width,
                                                       const void* site) {
  constexpr int how = MANX_HOW(0, Traits<A>::kind, Traits<B>::kind) | sizeof(A) << 16 | sizeof(B) << 24;
  return manx_rows_at(a, b, count, how, width, site);
}

template <class A, class B>
static If<!is_plain_pair<MANX_IS_EQ, A, B>, bool> compare_rows(A* a, B* b, size_t count, size_t width,
                                                               const void* site) {
  if (a == nullptr || b == nullptr || count > PTRDIFF_MAX) return manx_rows_at(a, b, count, 0, width, site);
  for (size_t row = 0; row < count; ++row) {
    for (size_t column = 0; column < width; ++column, ++a, ++b) {
      if (holds<MANX_IS_EQ>(*a, *b)) continue;
      const uintptr_t begun = manx_begin();
      manx_send_index(row, column, width);
      return fail_printing(site, MANX_IS_ARRAY, begun, *a, *b);
    }
  }
  return true;
}

template <class Never = void>
bool array(...) {
  static_assert(
      sizeof(Never*) == 0,
      "CHECK_ARRAY takes two arrays or pointers, with rows of a fixed size: give it a container's data()");
  return false;
}

template <class A, class B, class = Scope<typename Row<A>::Element, typename Row<B>::Element>>
MANX_AT_SITE typename Pair<Row<A>, Row<B>>::Held array(A* a, B* b, size_t count) noexcept(
    is_plain_pair<MANX_IS_EQ, typename Row<A>::Element, typename Row<B>::Element>) {
  static_assert(__is_same(typename Row<A>::Shape, typename Row<B>::Shape),
                "the rows of the two arrays differ in shape");
  return typename Pair<Row<A>, Row<B>>::Held(compare_rows((typename Row<A>::Element*)a,
                                                          (typename Row<B>::Element*)b, count, Row<A>::width,
                                                          __builtin_return_address(0)));
}

// An integer, an enum, or a class that converts to one. A bit-field needs the first overload.
template <class T>
constexpr bool is_integer =
    is_number<T> && (Traits<T>::kind<MANX_KIND_FLOAT || Traits<T>::kind> MANX_KIND_LONG_DOUBLE);
template <class T>
auto promoted(T& value, Rank<1> /*implicit*/) -> If<is_number<decltype(+value)>, decltype(+value)>;
template <class T>
int promoted(T& value, Rank<0> /*explicit*/);

template <class T>
If<!IsObject<T>::value, ManxWidestUnsigned> integer(T value) {
  static_assert(is_integer<T>, "a count, and each operand of CHECK_BITS, must be an integer");
  return (ManxWidestUnsigned)value;
}
template <class T>
If<IsObject<T>::value, ManxWidestUnsigned> integer(T&& value) {
  static_assert(is_integer<decltype(promoted(value, Rank<1>()))>,
                "a count, and each operand of CHECK_BITS, must be an integer");
  return static_cast<ManxWidestUnsigned>(value);
}

template <class T>
If<!IsObject<T>::value, size_t> count_of(T value) {
  return manx_narrow_count(integer(value));
}
template <class T>
If<IsObject<T>::value, size_t> count_of(T&& value) {
  return manx_narrow_count(integer(value));
}

template <class T>
struct Noted {
  static_assert(Traits<T>::is_scalar,
                "NOTE and MEASURE take numbers, pointers and C strings: cast this value, or give its parts");
  using Type = T;
};

template <ManxCheck Check, class... Scalars>
MANX_CALL typename Pair<void(Scalars...), void>::Held note(Scalars... values) {
  const uintptr_t begun = manx_begin();
  Printer printer;
  const int in_order[] = {0, (printer.print_scalar(typename Noted<Scalars>::Type(values)), 0)...};
  (void)in_order;
  return typename Pair<void(Scalars...), void>::Held(manx_noted(__builtin_return_address(0), Check, begun));
}

}  // namespace detail
}  // namespace manx

#pragma GCC diagnostic pop

#define MANX_MARK_HELD(text) \
  MANX_SITE(text);           \
  __asm__("" ::"i"(::manx::detail::type_id<decltype(manx_held)>))
#define MANX_CALL_THEN(call, text, action) \
  do {                                     \
    const auto manx_held = call;           \
    MANX_MARK_HELD(text);                  \
    action;                                \
  } while (0)
// clang-format off
#define MANX_BEGIN_CHECK do { const auto manx_held =
#define MANX_END_CHECK ; MANX_MARK_HELD(""); } while (0)
#define MANX_END_COMPARISON(check, op) ; MANX_MARK_HELD(""); MANX_REFUSE_HIDDEN_OPERATOR(check, op) } while (0)
// clang-format on

#define MANX_REFUSE_HIDDEN_OPERATOR(check, op)                                                               \
  using ManxL = typename ::manx::detail::LookupOf<check, decltype(manx_held)>::Type;                         \
  static_assert((sizeof(ManxL::a op ManxL::b) == ManxL::size ||                                              \
                 sizeof(ManxL::strange_a op ManxL::strange_b) != ManxL::size) &&                             \
                    sizeof(ManxL::heir_a op ManxL::heir_b) == ManxL::heir_size,                              \
                "a check cannot use an operator of another namespace: declare it in that of an operand, or " \
                "use CHECK");

// With commas in an operand, as in a template's arguments, it is still one operand.
#define MANX_TRUTH(...) bool(__VA_ARGS__)
#define MANX_TRUE_CALL(...) manx_true(bool(__VA_ARGS__))
#define MANX_FALSE_CALL(...) manx_false(bool(__VA_ARGS__))
#define MANX_COMPARE_CALL(check, words, ...) \
  ::manx::detail::Comparison<check, !MANX_HAS_NO_LITERAL(#__VA_ARGS__)>::compare(__VA_ARGS__)
#define MANX_UNEQUAL_CALL(...) \
  ::manx::detail::Inequality<!MANX_HAS_NO_LITERAL(#__VA_ARGS__)>::compare(__VA_ARGS__)
#define MANX_NEAR_CALL(...) ::manx::detail::near(__VA_ARGS__)
#define MANX_ARRAY_CALL(a, b, count) ::manx::detail::array(a, b, MANX_SIZE(count))

#define MANX_AS(type, value) static_cast<type>(value)
#define MANX_STR_CALL(a, b) manx_str(a, b)
#define MANX_MEM_CALL(a, b, bytes) manx_mem(a, b, MANX_SIZE(bytes))
#define MANX_BLOCK(x) x
#define MANX_BITS_OF(x) ::manx::detail::integer(x)
#define MANX_SIZE(x) ::manx::detail::count_of(x)

#define MANX_NOTE_CALL(check, ...) ::manx::detail::note<check>(__VA_ARGS__)

#endif
