// unity_checks.h: what Unity's assertions expand to.
//
// Each casts its operands as Unity does, calls one of Manx's checks, and marks the site. The last
// argument says how to leave the test if the check failed.
#ifndef MANX_DETAIL_UNITY_CHECKS_H
#define MANX_DETAIL_UNITY_CHECKS_H
#include <manx/detail/calls.h>
#include <manx/detail/records.h>

// The macros cannot say bool, which a C suite may define as it likes.
typedef bool ManxUnityBool;

enum ManxUnityClass { MANX_UNITY_INFINITE, MANX_UNITY_MINUS_INFINITE, MANX_UNITY_NAN, MANX_UNITY_FINITE };

// Added to a real number's check.
enum { MANX_UNITY_NAN_EQUALS_NAN = 16, MANX_UNITY_ONE_EXPECTED = 32 };

MANX_BEGIN_C

// Where these differ from Manx's own: two null pointers are equal, and comparing nothing fails.
MANX_CALL bool manx_unity_pointers(uintptr_t actual, uintptr_t expected, int check);
MANX_CALL bool manx_unity_strings(const char* actual, const char* expected);
MANX_CALL bool manx_unity_string_starts(const char* expected, const char* actual, size_t size);
MANX_CALL bool manx_unity_memory(const void* actual, const void* expected, size_t size);
MANX_CALL bool manx_unity_unlike(const void* expected, const void* actual, size_t size, bool is_text);
MANX_CALL bool manx_unity_string_array(const void* expected, const void* actual, size_t count,
                                       bool one_expected);
MANX_CALL bool manx_unity_each_memory(const void* expected, const void* actual, size_t size, size_t count);

// `size` is an element's, and negative if it is signed.
MANX_CALL bool manx_unity_array(int size, const void* expected, const void* actual, size_t count,
                                uint64_t delta);
MANX_CALL bool manx_unity_each(int size, const void* actual, size_t count, uint64_t value);

// The tolerance is `delta`, plus `precision` as a part of the expected value.
#define MANX_DECLARE_UNITY_REALS(type)                                                                 \
  MANX_CALL bool manx_unity_##type(int check, type delta, type precision, type expected, type actual); \
  MANX_CALL bool manx_unity_##type##s(int flags, type delta, type precision, const type* expected,     \
                                      const type* actual, size_t count);                               \
  MANX_CALL bool manx_unity_##type##_is(enum ManxUnityClass wanted, bool should_be, type actual);
MANX_DECLARE_UNITY_REALS(float)
MANX_DECLARE_UNITY_REALS(double)

// The commonest checks have a form that leaves the test by itself, which saves flash at each call.
MANX_CALL void manx_true_or_stop(int value);
MANX_CALL void manx_false_or_stop(int value);
MANX_CALL void manx_fail_or_stop(const char* why);
MANX_CALL void manx_compare_or_stop(int how, long long actual, long long expected);
MANX_CALL void manx_unity_pointers_or_stop(uintptr_t actual, uintptr_t expected, int check);
MANX_CALL void manx_unity_strings_or_stop(const char* actual, const char* expected);
MANX_CALL void manx_unity_memory_or_stop(const void* actual, const void* expected, size_t size);
#define MANX_U_EACH_SIGN(f, check) f(check, 0) f(check, 1)
#define MANX_U_EACH_WORD_CHECK(f) \
  MANX_U_EACH_SIGN(f, EQ)         \
  MANX_U_EACH_SIGN(f, NE)         \
  MANX_U_EACH_SIGN(f, LT) MANX_U_EACH_SIGN(f, LE) MANX_U_EACH_SIGN(f, GT) MANX_U_EACH_SIGN(f, GE)
#define MANX_U_DECLARE_WORD_CHECK(check, kind) \
  MANX_CALL void manx_##check##_##kind##kind##_or_stop(long actual, long expected);
MANX_U_EACH_WORD_CHECK(MANX_U_DECLARE_WORD_CHECK)

// Each jumps to the last TEST_PROTECT. The line is where a mock was told what to expect: 0 for the
// test as a whole, and SIZE_MAX to keep the check's own.
MANX_NORETURN void manx_unity_stop(void);
MANX_NORETURN void manx_unity_say(size_t line, const char* message);
MANX_NORETURN void manx_unity_ignore(void);

MANX_END_C

#define MANX_U_STOP manx_unity_stop()
#define MANX_U_ADD(message) manx_unity_say(SIZE_MAX, message)
#define MANX_U_SAY(line, message) \
  manx_unity_say(__builtin_constant_p(line) && (line) == __LINE__ ? SIZE_MAX : (size_t)(line), message)

// An expression, since most of Unity's assertions are.
#define MANX_U(call, ending)              \
  __extension__({                         \
    const ManxUnityBool manx_held = call; \
    MANX_SITE("");                        \
    if (!manx_held) ending;               \
  })

// For a check that has both forms. An ending with no message picks the one that stops by itself.
#define MANX_U_NAME(name, ending) MANX_U_PICK_##ending(name##_or_stop, name)
#define MANX_U_COMMON(call, ending) MANX_U_PICK_##ending(MANX_U_STOPPING, MANX_U)(call, ending)
#define MANX_U_PICK_manx_unity_stop() MANX_U_FIRST
#define MANX_U_PICK_manx_unity_say(...) MANX_U_SECOND
#define MANX_U_FIRST(first, second) first
#define MANX_U_SECOND(first, second) second
#define MANX_U_STOPPING(call, ending) \
  __extension__({                     \
    call;                             \
    MANX_SITE("");                    \
  })

// The compiler can see that this does not return, as it can in Unity.
#define MANX_U_ENDING(call, ending) \
  __extension__({                   \
    (void)(call);                   \
    MANX_SITE("");                  \
    ending;                         \
  })

// Before version 2.5 these were blocks, and suites that leave out the semicolon exist. The second form
// takes a semicolon or the next statement alike. Only the first can end a block without one.
#ifdef MANX_UNITY_BLOCKS
#define MANX_U_STATEMENT(call, ending) \
  {                                    \
    MANX_U_COMMON(call, ending);       \
  }
#else
#define MANX_U_STATEMENT(call, ending)    \
  switch (MANX_U_COMMON(call, ending), 0) \
  default:
#endif

// Unity fails a check that its configuration leaves out.
#define MANX_U_LACKING "Unity is configured without this: see "
#define MANX_U_LACKS(macro) manx_fail(MANX_U_LACKING macro)
#ifdef UNITY_SUPPORT_64
#define MANX_U_SIZED(type, call, ending) MANX_U(call, ending)
#else
#define MANX_U_SIZED(type, call, ending) \
  MANX_U(sizeof(type) > 4 ? MANX_U_LACKS("UNITY_SUPPORT_64") : call, ending)
#endif

#ifdef UNITY_COMPARE_PTRS_ON_ZERO_ARRAY
#define MANX_U_COUNTED(e, a, n, call) \
  ((n) == 0 ? manx_unity_pointers((uintptr_t)(a), (uintptr_t)(e), MANX_IS_EQ) : call)
#else
#define MANX_U_COUNTED(e, a, n, call) call
#endif

#define MANX_U_IS_SIGNED(type) ((type) - 1 < (type)1)
#define MANX_U_KIND(type) (MANX_U_IS_SIGNED(type) ? MANX_KIND_SIGNED : MANX_KIND_UNSIGNED)
#define MANX_U_SIZE(type) (MANX_U_IS_SIGNED(type) ? -(int)sizeof(type) : (int)sizeof(type))

// An int is passed as it is, since making it 0 or 1 would take more flash than the call.
#if defined(__OPTIMIZE_SIZE__) && !defined(__cplusplus)
#define MANX_U_TRUTH(condition)                                                              \
  __extension__({                                                                            \
    __auto_type manx_truth = ((void)0, (condition));                                         \
    (int)_Generic(manx_truth, int: manx_truth, unsigned: manx_truth, default: !!manx_truth); \
  })
#else
#define MANX_U_TRUTH(condition) !!(condition)
#endif
#define MANX_U_TRUE(condition, ending) \
  MANX_U_STATEMENT(MANX_U_NAME(manx_true, ending)(MANX_U_TRUTH(condition)), ending)
#define MANX_U_FALSE(condition, ending) \
  MANX_U_STATEMENT(MANX_U_NAME(manx_false, ending)(MANX_U_TRUTH(condition)), ending)
// C23's nullptr cannot be cast to an integer.
#if !defined(__cplusplus) && defined(__STDC_VERSION__) && __STDC_VERSION__ >= 202000L && \
    (__GNUC__ >= 13 || (defined(__clang__) && __clang_major__ >= 16))
#define MANX_U_ADDRESS(p) ((uintptr_t)_Generic((p), __typeof__(nullptr): 0, default: (p)))
#else
#define MANX_U_ADDRESS(p) ((uintptr_t)(p))
#endif
#define MANX_U_POINTERS(check, e, a, ending) \
  MANX_U_COMMON(MANX_U_NAME(manx_unity_pointers, ending)(MANX_U_ADDRESS(a), MANX_U_ADDRESS(e), check), ending)
#define MANX_U_NULL(check, p, ending) \
  MANX_U_STATEMENT(MANX_U_NAME(manx_unity_pointers, ending)(MANX_U_ADDRESS(p), 0, check), ending)
#define MANX_U_WIDEN(bits) ((ManxWidestUnsigned)(UNITY_UINT)(bits))
#define MANX_U_BITS(mask, e, a, ending) \
  MANX_U(manx_bits(MANX_U_WIDEN(a), MANX_U_WIDEN(mask), MANX_U_WIDEN(e)), ending)
#define MANX_U_STRINGS(e, a, ending) \
  MANX_U_COMMON(MANX_U_NAME(manx_unity_strings, ending)((const char*)(a), (const char*)(e)), ending)
#define MANX_U_STRING_STARTS(e, a, size, ending) \
  MANX_U(manx_unity_string_starts((const char*)(e), (const char*)(a), (size_t)(size)), ending)
#define MANX_U_MEMORY(e, a, size, ending)                                                                   \
  MANX_U_COMMON(MANX_U_NAME(manx_unity_memory, ending)((const void*)(a), (const void*)(e), (size_t)(size)), \
                ending)
#define MANX_U_MEMORY_ARRAY(e, a, size, n, ending)                                                          \
  MANX_U(MANX_U_COUNTED(                                                                                    \
             e, a, n, manx_unity_memory((const void*)(a), (const void*)(e), (size_t)(size) * (size_t)(n))), \
         ending)
#define MANX_U_UNLIKE(e, a, size, is_text, ending) \
  MANX_U(manx_unity_unlike((const void*)(e), (const void*)(a), (size_t)(size), is_text), ending)
#define MANX_U_STRING_ARRAY(e, a, n, one, ending)                                                       \
  MANX_U(MANX_U_COUNTED(e, a, n,                                                                        \
                        manx_unity_string_array((const void*)(e), (const void*)(a), (size_t)(n), one)), \
         ending)

// Unity takes a block here up to version 2.6, and one byte after.
#define MANX_U_EACH_MEMORY(e, a, size, n, ending)                                                           \
  MANX_U(__builtin_classify_type(e) == __builtin_classify_type("")                                          \
             ? manx_unity_each_memory((const void*)(uintptr_t)(e), (const void*)(a), (size_t)(size),        \
                                      (size_t)(n))                                                          \
             : manx_unity_each(1, (const void*)(a), (size_t)(size) * (size_t)(n), (uint8_t)(uintptr_t)(e)), \
         ending)

#define MANX_U_WORDS(words, type, e, a, ending) MANX_U_NAME(words, ending)((long)(type)(a), (long)(type)(e))
#ifndef UNITY_SUPPORT_64
#define MANX_U_COMPARE(check, words, type, e, a, ending)                                             \
  MANX_U_COMMON(sizeof(type) > 4 ? MANX_U_NAME(manx_fail, ending)(MANX_U_LACKING "UNITY_SUPPORT_64") \
                                 : MANX_U_WORDS(words, type, e, a, ending),                          \
                ending)
#elif __SIZEOF_LONG__ < 8
#define MANX_U_COMPARE(check, words, type, e, a, ending)                                                 \
  MANX_U_COMMON(sizeof(type) > sizeof(long) ? MANX_U_NAME(manx_compare, ending)(                         \
                                                  MANX_HOW(check, MANX_U_KIND(type), MANX_U_KIND(type)), \
                                                  (long long)(type)(a), (long long)(type)(e))            \
                                            : MANX_U_WORDS(words, type, e, a, ending),                   \
                ending)
#else
#define MANX_U_COMPARE(check, words, type, e, a, ending) \
  MANX_U_COMMON(MANX_U_WORDS(words, type, e, a, ending), ending)
#endif

#define MANX_U_WITHIN(type, delta, e, a, ending)                                                   \
  MANX_U_SIZED(type,                                                                               \
               manx_near(MANX_HOW(MANX_KIND_UNSIGNED, MANX_U_KIND(type), MANX_U_KIND(type)),       \
                         (long long)(type)(a), (long long)(type)(e), (unsigned long long)(delta)), \
               ending)
#define MANX_U_ARRAY(type, delta, e, a, n, ending)                                                    \
  MANX_U_SIZED(type,                                                                                  \
               MANX_U_COUNTED(e, a, n,                                                                \
                              manx_unity_array(MANX_U_SIZE(type), (const void*)(e), (const void*)(a), \
                                               (size_t)(n), delta)),                                  \
               ending)
#define MANX_U_EACH(type, e, a, n, ending)                                                                   \
  MANX_U_SIZED(type, manx_unity_each(MANX_U_SIZE(type), (const void*)(a), (size_t)(n), (uint64_t)(type)(e)), \
               ending)

#if defined(UNITY_SHORTHAND_AS_RAW)
#define MANX_U_SHORTHAND_EQUAL(e, a, ending) MANX_U_TRUE((e) == (a), ending)
#elif defined(UNITY_SHORTHAND_AS_MEM)
#define MANX_U_SHORTHAND_EQUAL(e, a, ending) MANX_U_MEMORY(&e, &a, sizeof(e), ending)
#elif defined(UNITY_SHORTHAND_AS_NONE)
#define MANX_U_SHORTHAND_EQUAL(e, a, ending) MANX_U(MANX_U_LACKS("UNITY_SHORTHAND_AS_NONE"), ending)
#else
#define MANX_U_SHORTHAND_EQUAL(e, a, ending) MANX_U_COMPARE(MANX_IS_EQ, manx_EQ_00, UNITY_INT, e, a, ending)
#endif
#if defined(UNITY_SHORTHAND_AS_INT) || defined(UNITY_SHORTHAND_AS_MEM) || defined(UNITY_SHORTHAND_AS_NONE)
#define MANX_U_SHORTHAND_NOT_EQUAL(e, a, ending) MANX_U(MANX_U_LACKS("UNITY_SHORTHAND_AS_OLD"), ending)
#else
#define MANX_U_SHORTHAND_NOT_EQUAL(e, a, ending) MANX_U_TRUE((e) != (a), ending)
#endif

#ifdef UNITY_NAN_NOT_EQUAL_NAN
#define MANX_U_NAN 0
#else
#define MANX_U_NAN MANX_UNITY_NAN_EQUALS_NAN
#endif
#ifdef UNITY_EXCLUDE_FLOAT
#define MANX_U_IF_FLOAT(call) MANX_U_LACKS("UNITY_EXCLUDE_FLOAT")
#else
#define MANX_U_IF_FLOAT(call) call
#endif
#if defined(UNITY_INCLUDE_DOUBLE) && !defined(UNITY_EXCLUDE_DOUBLE)
#define MANX_U_IF_DOUBLE(call) call
#else
#define MANX_U_IF_DOUBLE(call) MANX_U_LACKS("UNITY_INCLUDE_DOUBLE")
#endif

#define MANX_U_REAL(type, check, d, precision, e, a) \
  manx_unity_##type(check | MANX_U_NAN, (type)(d), (type)(precision), (type)(e), (type)(a))
#define MANX_U_REALS(type, flags, d, precision, e, a, n)                                                     \
  manx_unity_##type##s(flags | MANX_U_NAN, (type)(d), (type)(precision), (const type*)(e), (const type*)(a), \
                       (size_t)(n))
#define MANX_U_EACH_REAL(when, type, precision, e, a, n, ending)                                           \
  __extension__({                                                                                          \
    const type manx_expected = (type)(e);                                                                  \
    MANX_U(when(MANX_U_REALS(type, MANX_UNITY_ONE_EXPECTED, 0, precision, &manx_expected, a, n)), ending); \
  })

#define MANX_U_FLOAT(check, d, precision, e, a, ending) \
  MANX_U(MANX_U_IF_FLOAT(MANX_U_REAL(float, check, d, precision, e, a)), ending)
#define MANX_U_FLOAT_ARRAY(d, e, a, n, ending)                                                             \
  MANX_U(                                                                                                  \
      MANX_U_IF_FLOAT(MANX_U_COUNTED(e, a, n, MANX_U_REALS(float, 0, d, UNITY_FLOAT_PRECISION, e, a, n))), \
      ending)
#define MANX_U_FLOAT_EACH(e, a, n, ending) \
  MANX_U_EACH_REAL(MANX_U_IF_FLOAT, float, UNITY_FLOAT_PRECISION, e, a, n, ending)
#define MANX_U_FLOAT_IS(wanted, should_be, a, ending) \
  MANX_U(MANX_U_IF_FLOAT(manx_unity_float_is(wanted, should_be, (float)(a))), ending)
#define MANX_U_DOUBLE(check, d, precision, e, a, ending) \
  MANX_U(MANX_U_IF_DOUBLE(MANX_U_REAL(double, check, d, precision, e, a)), ending)
#define MANX_U_DOUBLE_ARRAY(d, e, a, n, ending)                                                     \
  MANX_U(MANX_U_IF_DOUBLE(                                                                          \
             MANX_U_COUNTED(e, a, n, MANX_U_REALS(double, 0, d, UNITY_DOUBLE_PRECISION, e, a, n))), \
         ending)
#define MANX_U_DOUBLE_EACH(e, a, n, ending) \
  MANX_U_EACH_REAL(MANX_U_IF_DOUBLE, double, UNITY_DOUBLE_PRECISION, e, a, n, ending)
#define MANX_U_DOUBLE_IS(wanted, should_be, a, ending) \
  MANX_U(MANX_U_IF_DOUBLE(manx_unity_double_is(wanted, should_be, (double)(a))), ending)

#endif
