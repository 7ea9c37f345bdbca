// given.h: sees that an argument or a result of an expectation survives its conversion.
//
// Otherwise 300 for a uint8_t would match a call with 44. An integer is checked as the test runs. The fields
// of a list in braces are known only to the compiler, so its warnings of a changed value are made errors
// there.
#ifndef MANX_DETAIL_GIVEN_H
#define MANX_DETAIL_GIVEN_H
#include <manx/detail/calls.h>

MANX_BEGIN_C

enum { MANX_FITS = 0, MANX_NOT_WHOLE = -1 };

typedef struct ManxMisfit {
  int bits;  // of a type that cannot hold `value`, or one of the above
  long long value;
} ManxMisfit;

// Bits may be lost only if all are alike, so that -1 and ~0x80u suit a uint8_t, as they do in a call. A bool
// has one bit, and takes only 0 and 1.
MANX_NOTHROW void manx_need_fit(ManxMisfit* misfit, long long value, int bits);

// An IEEE 754 number, which holds every integer of half its size.
#if defined(__SIZEOF_INT128__) && __LDBL_MANT_DIG__ == 113
typedef long double ManxGivenReal;
#elif defined(__SIZEOF_INT128__) && defined(__SIZEOF_FLOAT128__)
__extension__ typedef __float128 ManxGivenReal;
#else
typedef double ManxGivenReal;
#endif

// Whether an integer of 64 bits, signed or not, equals it.
MANX_NOTHROW bool manx_is_whole(const ManxGivenReal* real, long long* whole);
// Turns an array of ManxGivenReal into one of integers of that width, in place, and sees that each fits.
MANX_NOTHROW void manx_make_whole(ManxMisfit* misfit, void* values, size_t count, int bits);

MANX_END_C

#define MANX_PRAGMA(text) _Pragma(#text)
#define MANX_AS_ERROR(warning) MANX_PRAGMA(GCC diagnostic error warning)
#define MANX_UNSAID(warning) MANX_PRAGMA(GCC diagnostic ignored warning)

// The statement does not compile if a constant in it is cut short.
#ifdef __clang__
#define MANX_CUT_CONSTANTS MANX_AS_ERROR("-Wconstant-conversion") MANX_AS_ERROR("-Wliteral-conversion")
#else
#define MANX_CUT_CONSTANTS MANX_AS_ERROR("-Woverflow")
#endif
#define MANX_REFUSING(errors, ...)                     \
  MANX_PRAGMA(GCC diagnostic push) errors __VA_ARGS__; \
  MANX_PRAGMA(GCC diagnostic pop)

#endif
