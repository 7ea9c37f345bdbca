// base.h: the few macros that every other header builds on.
#ifndef MANX_DETAIL_BASE_H
#define MANX_DETAIL_BASE_H

#ifdef __cplusplus
#define MANX_BEGIN_C extern "C" {
#define MANX_END_C }
#define MANX_C_LINKAGE extern "C"
#define MANX_STATIC_ASSERT static_assert
#else
#include <stdbool.h>
#define MANX_BEGIN_C
#define MANX_END_C
#define MANX_C_LINKAGE
#define MANX_STATIC_ASSERT __extension__ _Static_assert
#endif

// A new Clang's -Wpedantic would warn of __COUNTER__ at every check.
#ifdef __clang__
#if __has_warning("-Wc2y-extensions")
#pragma clang diagnostic ignored "-Wc2y-extensions"
#endif
#endif

#define MANX_NOTHROW __attribute__((nothrow))
#define MANX_NORETURN __attribute__((noreturn))

// For a function that a macro writes, which coverage would show as the user's own untested code.
#ifdef __clang__
#define MANX_UNCOUNTED
#else
#define MANX_UNCOUNTED __attribute__((no_profile_instrument_function))
#endif

#define MANX_QUOTE(...) #__VA_ARGS__
#define MANX_EXPAND_QUOTE(...) MANX_QUOTE(__VA_ARGS__)
#define MANX_PASTE(a, b) a##b
#define MANX_EXPAND_PASTE(a, b) MANX_PASTE(a, b)
#define MANX_SECOND(first, second, ...) second
#define MANX_EXPAND_SECOND(...) MANX_SECOND(__VA_ARGS__)
#define MANX_NOTHING(...)

// Applies `f` to each of 1 to 16 items. With more, the compiler's error quotes the name below.
#define MANX_EACH(f, ...)                                                                             \
  MANX_EXPAND_PASTE(MANX_AT_MOST_16_ITEMS_,                                                           \
                    MANX_17TH(__VA_ARGS__, 16, 15, 14, 13, 12, 11, 10, 9, 8, 7, 6, 5, 4, 3, 2, 1, 0)) \
  (f, __VA_ARGS__)
#define MANX_17TH(a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, ...) q
#define MANX_AT_MOST_16_ITEMS_1(f, x) f(x)
#define MANX_AT_MOST_16_ITEMS_2(f, x, ...) f(x) MANX_AT_MOST_16_ITEMS_1(f, __VA_ARGS__)
#define MANX_AT_MOST_16_ITEMS_3(f, x, ...) f(x) MANX_AT_MOST_16_ITEMS_2(f, __VA_ARGS__)
#define MANX_AT_MOST_16_ITEMS_4(f, x, ...) f(x) MANX_AT_MOST_16_ITEMS_3(f, __VA_ARGS__)
#define MANX_AT_MOST_16_ITEMS_5(f, x, ...) f(x) MANX_AT_MOST_16_ITEMS_4(f, __VA_ARGS__)
#define MANX_AT_MOST_16_ITEMS_6(f, x, ...) f(x) MANX_AT_MOST_16_ITEMS_5(f, __VA_ARGS__)
#define MANX_AT_MOST_16_ITEMS_7(f, x, ...) f(x) MANX_AT_MOST_16_ITEMS_6(f, __VA_ARGS__)
#define MANX_AT_MOST_16_ITEMS_8(f, x, ...) f(x) MANX_AT_MOST_16_ITEMS_7(f, __VA_ARGS__)
#define MANX_AT_MOST_16_ITEMS_9(f, x, ...) f(x) MANX_AT_MOST_16_ITEMS_8(f, __VA_ARGS__)
#define MANX_AT_MOST_16_ITEMS_10(f, x, ...) f(x) MANX_AT_MOST_16_ITEMS_9(f, __VA_ARGS__)
#define MANX_AT_MOST_16_ITEMS_11(f, x, ...) f(x) MANX_AT_MOST_16_ITEMS_10(f, __VA_ARGS__)
#define MANX_AT_MOST_16_ITEMS_12(f, x, ...) f(x) MANX_AT_MOST_16_ITEMS_11(f, __VA_ARGS__)
#define MANX_AT_MOST_16_ITEMS_13(f, x, ...) f(x) MANX_AT_MOST_16_ITEMS_12(f, __VA_ARGS__)
#define MANX_AT_MOST_16_ITEMS_14(f, x, ...) f(x) MANX_AT_MOST_16_ITEMS_13(f, __VA_ARGS__)
#define MANX_AT_MOST_16_ITEMS_15(f, x, ...) f(x) MANX_AT_MOST_16_ITEMS_14(f, __VA_ARGS__)
#define MANX_AT_MOST_16_ITEMS_16(f, x, ...) f(x) MANX_AT_MOST_16_ITEMS_15(f, __VA_ARGS__)

#endif
