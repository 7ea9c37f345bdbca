// given_cpp.h: the checks of given.h, in C++.
#ifndef MANX_DETAIL_GIVEN_CPP_H
#define MANX_DETAIL_GIVEN_CPP_H
#include <manx/detail/checks.h>
#include <manx/detail/given.h>

namespace manx {
namespace detail {

template <class T>
struct Unqualified {
  using Type = T;
};
template <class T>
struct Unqualified<const T> : Unqualified<T> {};
template <class T>
struct Unqualified<volatile T> : Unqualified<T> {};
template <class T>
struct Unqualified<const volatile T> : Unqualified<T> {};
template <class T>
using Plain = typename Unqualified<T>::Type;

// What a pointer or a reference leads to.
template <class T>
struct Referent {
  using Type = const void;
};
template <class T>
struct Referent<T*> {
  using Type = T;
};
template <class T>
struct Referent<T&> : Referent<T*> {};
template <class T>
struct Referent<T&&> : Referent<T*> {};

// Only a class or an array goes by reference, so that a static constant needs no address.
template <class T, bool IsScalar = Traits<T>::is_scalar>
struct Passing {
  using Type = T;
};
template <class T>
struct Passing<T, false> {
  using Type = const T&;
};
template <class T>
using Passed = typename Passing<T>::Type;

// A narrow integer is taken at full width.
template <class T, bool IsNarrow = sizeof(T) <= 4>
struct Widened {
  using Type = T;
};
template <class T>
struct Widened<T, true> {
  using Type = long long;
};

// A value for an integer of type T, kept so that it can be seen to be whole and to fit.
template <class T>
class Whole {
 public:
  Whole(typename Widened<T>::Type whole = 0) : whole_(static_cast<long long>(whole)) {}
  template <class Real, If<is_number<Real> && !is_integer<Real>, int> = 0>
  Whole(Real real) {
    const auto wide = static_cast<ManxGivenReal>(real);
    is_whole_ = manx_is_whole(&wide, &whole_);
  }
  template <
      class Object,
      If<IsObject<Object>::value && !__is_same(Plain<typename Referent<Object&&>::Type>, Whole), int> = 0>
  Whole(Object&& object) : Whole(number_of(object, 0)) {}  // NOLINT(bugprone-forwarding-*)

  T value(ManxMisfit& misfit) const {
    manx_need_fit(&misfit, whole_, __is_same(const T, const bool) ? 1 : 8 * static_cast<int>(sizeof(T)));
    if (!is_whole_) misfit.bits = MANX_NOT_WHOLE;
    return static_cast<T>(whole_);
  }

 private:
  template <class Object, class Number = decltype(+any_lvalue<Object>())>
  static If<is_number<Number> && !is_integer<Number>, Number> number_of(Object& object, int /*first*/) {
    return object;
  }
  template <class Object>
  static typename Widened<T>::Type number_of(Object& object, long /*otherwise*/) {
    return object;
  }

  long long whole_ = 0;
  bool is_whole_ = true;
};

// Nothing but its own values converts to an enum.
template <class T, bool IsScalar = Traits<T>::is_scalar>
constexpr bool takes_whole = false;
template <class T>
constexpr bool takes_whole<T, true> =
    is_integer<T> && !__is_enum(T) && sizeof(T) <= 8;  // NOLINT(bugprone-sizeof-expression)
template <class T, bool TakesWhole = takes_whole<T>>
struct Given {
  using Type = Passed<T>;
  using Listed = const T;
  static const T& value(ManxMisfit& /*misfit*/, const T& given) { return given; }
};
template <class T>
struct Given<T, true> {
  using Type = Whole<T>;
  using Listed = Whole<T>;
  static T value(ManxMisfit& misfit, const Whole<T>& given) { return given.value(misfit); }
};

template <class T, size_t Count>
void convert_given(ManxMisfit& /*misfit*/, const T (& /*values*/)[Count]) {}
template <class T, size_t Count>
void convert_given(ManxMisfit& misfit, Whole<T> (&values)[Count]) {
  auto* const bytes = reinterpret_cast<unsigned char*>(values);
  for (size_t at = 0; at != Count; ++at) {
    const Plain<T> value = values[at].value(misfit);
    __builtin_memcpy(bytes + at * sizeof value, &value, sizeof value);
  }
}

}  // namespace detail
}  // namespace manx

// GCC only warns of a variable that is too wide for its field.
#define MANX_NARROW_FIELDS MANX_CUT_CONSTANTS MANX_AS_ERROR("-Wnarrowing")

// The first bytes of manx_values are then manx_results of ManxResult.
#define MANX_NAME_RESULTS(misfit, ...)                                                            \
  MANX_REFUSING(MANX_CUT_CONSTANTS,                                                               \
                typename ::manx::detail::Given<ManxResult>::Listed manx_values[] = {__VA_ARGS__}) \
  enum { manx_results = sizeof manx_values / sizeof manx_values[0] };                             \
  ::manx::detail::convert_given(misfit, manx_values)

#endif
