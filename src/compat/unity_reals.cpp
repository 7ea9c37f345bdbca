// unity_reals.cpp: Unity's rules for floating-point numbers, in the operands' own arithmetic as there.
#include "unity_test.hpp"

using manx::unity::fail_saying;

namespace {

template <class Real>
Real magnitude(Real value) {
  return value < 0 ? -value : value;
}

template <class Real>
void send(Real value) {
  manx_send_value(sizeof value == sizeof(float) ? MANX_KIND_FLOAT : MANX_KIND_DOUBLE, &value, sizeof value);
}

template <class Real>
bool is_within(int flags, Real tolerance, Real expected, Real actual) {
  if (__builtin_isinf(expected) && __builtin_isinf(actual)) return (expected < 0) == (actual < 0);
  if (__builtin_isnan(expected) && __builtin_isnan(actual)) return (flags & MANX_UNITY_NAN_EQUALS_NAN) != 0;
  const Real distance = magnitude(actual - expected);
  return __builtin_isfinite(distance) && !(distance > tolerance);
}

template <class Real>
Real tolerance_for(Real delta, Real precision, Real expected) {
  return precision > 0 ? magnitude(delta) + magnitude(expected * precision) : magnitude(delta);
}

template <class Real>
bool compare(int flags, Real delta, Real precision, Real expected, Real actual, const void* site) {
  const int check = flags & 15;
  const Real tolerance = tolerance_for(delta, precision, expected);
  const bool is_equal = is_within(flags, tolerance, expected, actual);
  const bool holds = check == MANX_IS_NE ? !is_equal
                                         : ((check & MANX_EQUAL) != 0 && is_equal) ||
                                               ((check & MANX_LESS) != 0 && actual < expected) ||
                                               ((check & MANX_GREATER) != 0 && actual > expected);
  if (holds) return true;
  const uintptr_t begun = manx_begin();
  send(actual);
  send(expected);
  if (check == MANX_IS_EQ) send(tolerance);
  return manx_failed(site, check == MANX_IS_EQ ? int{MANX_IS_NEAR} : check, begun);
}

template <class Real>
bool compare_arrays(int flags, Real delta, Real precision, const Real* expected, const Real* actual,
                    size_t count, const void* site) {
  if (count == 0) return fail_saying(site, "there is nothing to compare");
  if (__builtin_isnan(delta)) return fail_saying(site, "the delta is not a number");
  if (__builtin_isinf(delta) || expected == actual) return true;
  if (expected == nullptr || actual == nullptr)
    return manx_blocks_at(actual, expected, sizeof(Real), false, site);
  for (size_t index = 0; index < count; ++index) {
    const Real wanted = expected[(flags & MANX_UNITY_ONE_EXPECTED) != 0 ? 0 : index];
    if (is_within(flags, tolerance_for(delta, precision, wanted), wanted, actual[index])) continue;
    const uintptr_t begun = manx_begin();
    manx_send_value(MANX_KIND_UNSIGNED, &index, sizeof index);
    send(actual[index]);
    send(wanted);
    return manx_failed(site, MANX_IS_ARRAY, begun);
  }
  return true;
}

template <class Real>
bool classify(ManxUnityClass wanted, bool should_be, Real actual, const void* site) {
  static const char* const names[] = {"inf", "-inf", "NaN", "finite"};
  ManxUnityClass found = __builtin_isnan(actual) ? MANX_UNITY_NAN : MANX_UNITY_FINITE;
  if (__builtin_isinf(actual)) found = actual > 0 ? MANX_UNITY_INFINITE : MANX_UNITY_MINUS_INFINITE;
  if ((found == wanted) == should_be) return true;
  const uintptr_t begun = manx_begin();
  send(actual);
  manx_send_string(MANX_KIND_TEXT, names[wanted]);
  return manx_failed(site, should_be ? MANX_IS_EQ : MANX_IS_NE, begun);
}

}  // namespace

#define MANX_DEFINE_UNITY_REALS(type)                                                                        \
  MANX_NOTHROW bool manx_unity_##type(int check, type delta, type precision, type expected, type actual) {   \
    return compare(check, delta, precision, expected, actual, __builtin_return_address(0));                  \
  }                                                                                                          \
  MANX_NOTHROW bool manx_unity_##type##s(int flags, type delta, type precision, const type* expected,        \
                                         const type* actual, size_t count) {                                 \
    return compare_arrays(flags, delta, precision, expected, actual, count, __builtin_return_address(0));    \
  }                                                                                                          \
  MANX_NOTHROW bool manx_unity_##type##_is(ManxUnityClass wanted, bool should_be, type actual) {             \
    return classify(wanted, should_be, actual, __builtin_return_address(0));                                 \
  }                                                                                                          \
  MANX_NOTHROW bool manx_unity_##type##_trait(int trait, type actual) {                                      \
    const void* site = __builtin_return_address(0);                                                          \
    if (trait < 0 || trait >= UNITY_FLOAT_INVALID_TRAIT) return fail_saying(site, "there is no such trait"); \
    return classify(static_cast<ManxUnityClass>(trait / 2), trait % 2 != 0, actual, site);                   \
  }
MANX_DEFINE_UNITY_REALS(float)
MANX_DEFINE_UNITY_REALS(double)

const void* UnityFloatToPtr(float number) {
  static float kept;
  return &(kept = number);
}

const void* UnityDoubleToPtr(double number) {
  static double kept;
  return &(kept = number);
}
