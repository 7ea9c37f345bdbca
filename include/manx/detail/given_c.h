// given_c.h: the checks of given.h, in C.
#ifndef MANX_DETAIL_GIVEN_C_H
#define MANX_DETAIL_GIVEN_C_H
#include <manx/detail/checks.h>
#include <manx/detail/given.h>

// A cast below that is never evaluated must not warn, however the header is found.
#pragma GCC system_header

#define MANX_CLASS_OF(type) __builtin_classify_type(*(type*)1)
#define MANX_HAS_PARTS(type)                                                              \
  (MANX_CLASS_OF(type) == MANX_CLASS_STRUCT || MANX_CLASS_OF(type) == MANX_CLASS_UNION || \
   MANX_IS_ARRAY_TYPE(type))

#define MANX_IS_BOOL(type) __builtin_types_compatible_p(type, _Bool)
#define MANX_IS_WHOLE(type) (MANX_CLASS_OF(type) == MANX_CLASS_INTEGER || MANX_IS_BOOL(type))
#define MANX_FITS_IN_REAL(type) (2 * sizeof(type) <= sizeof(ManxGivenReal))

// Has the compiler look at these values as elements of `type`, if the constant `applies`. Nothing is
// evaluated. Clang passes over what is not chosen, and GCC over what a false condition leads to.
#define MANX_INSPECT(errors, applies, type, ...)                                              \
  {                                                                                           \
    MANX_REFUSING(MANX_QUIET_INSPECTION errors, enum {manx_applies = (applies)};              \
                  if (0)(void) __builtin_choose_expr(                                         \
                      manx_applies, manx_applies ? (MANX_GIVEN(type)[]){__VA_ARGS__} : 0, 0)) \
  }
#define MANX_QUIET_INSPECTION \
  MANX_UNSAID("-Wpedantic") MANX_UNSAID("-Wmissing-braces") MANX_UNSAID("-Wmissing-field-initializers")
#define MANX_CUT_REALS MANX_AS_ERROR("-Wfloat-conversion")
#ifdef __clang__
#define MANX_CUT_INTEGERS MANX_AS_ERROR("-Wimplicit-int-conversion") MANX_AS_ERROR("-Wshorten-64-to-32")
#else
#define MANX_CUT_INTEGERS MANX_AS_ERROR("-Wconversion") MANX_UNSAID("-Wsign-conversion")
#endif

// As C++ has it, a field in braces takes no variable of a wider type.
#define MANX_REFUSE_NARROW_FIELDS(type, ...)     \
  MANX_INSPECT(MANX_CUT_INTEGERS MANX_CUT_REALS, \
               MANX_HAS_PARTS(type) && __builtin_strchr(#__VA_ARGS__, '{') != 0, type, __VA_ARGS__)

// A value for an integer is taken as a real number, to see that it is whole and fits. Its own type cannot be
// asked for, since it may be a list in braces. Afterwards its first bytes are the converted value. An integer
// that is too wide for this takes no real number but a whole constant.
#define MANX_IF_WHOLE(type, then, otherwise) \
  __builtin_choose_expr(MANX_IS_WHOLE(type) && MANX_FITS_IN_REAL(type), then, otherwise)
#define MANX_GIVEN(type) __typeof__(*MANX_IF_WHOLE(type, (ManxGivenReal*)1, (type*)1))
#define MANX_CONVERT_GIVEN(misfit, type, values, count, ...)                                       \
  MANX_INSPECT(MANX_CUT_REALS, MANX_IS_WHOLE(type) && !MANX_FITS_IN_REAL(type), type, __VA_ARGS__) \
  MANX_IF_WHOLE(type,                                                                              \
                manx_make_whole(&misfit, MANX_IF_WHOLE(type, values, (void*)0), count,             \
                                MANX_IS_BOOL(type) ? 1 : 8 * (int)sizeof(type)),                   \
                (void)0)

// The first bytes of manx_values are then manx_results of ManxResult.
#define MANX_NAME_RESULTS(misfit, ...)                                                    \
  MANX_REFUSING(MANX_CUT_CONSTANTS, MANX_GIVEN(ManxResult) manx_values[] = {__VA_ARGS__}) \
  enum { manx_results = sizeof manx_values / sizeof *manx_values };                       \
  MANX_CONVERT_GIVEN(misfit, ManxResult, manx_values, manx_results, __VA_ARGS__)

#endif
