// calls.h: the functions behind the checks. Each returns whether its check held.
//
// A function with no `site` parameter takes its return address as the site, so a macro must call it
// directly and put MANX_SITE straight after.
#ifndef MANX_DETAIL_CALLS_H
#define MANX_DETAIL_CALLS_H
#include <manx/detail/kinds.h>

// These keep a call beside its label: one that may throw ends its block, Clang hoists equal calls,
// and GCC would specialise or fold the functions under link-time optimisation.
#ifdef __clang__
#define MANX_AT_SITE __attribute__((noinline, nomerge))
#elif defined(__OPTIMIZE__) || defined(__cplusplus)
#define MANX_AT_SITE __attribute__((noipa))
#else
#define MANX_AT_SITE  // C only calls them, and the compiler reads each attribute at each call
#endif
#define MANX_CALL MANX_NOTHROW MANX_AT_SITE

// Packs a comparison and the kinds of its operands into the `how` of the functions below.
#define MANX_HOW(check, actual_kind, expected_kind) ((check) | (actual_kind) << 4 | (expected_kind) << 8)

MANX_BEGIN_C

MANX_CALL bool manx_true(int value);
MANX_CALL bool manx_false(int value);
MANX_CALL bool manx_str(const char* actual, const char* expected);
MANX_CALL bool manx_mem(const volatile void* actual, const volatile void* expected, size_t size);
MANX_CALL bool manx_blocks_at(const volatile void* actual, const volatile void* expected, size_t size,
                              bool is_text, const void* site);
MANX_CALL bool manx_bits(ManxWidestUnsigned value, ManxWidestUnsigned mask, ManxWidestUnsigned bits);

// The operands follow `how`, each widened. For manx_near, the tolerance's kind stands for the comparison.
MANX_CALL bool manx_compare(int how, ...);
MANX_CALL bool manx_compare_at(const void* site, int how, ...);
MANX_CALL bool manx_near(int how, ...);
MANX_CALL bool manx_near_at(const void* site, int how, ...);
MANX_CALL bool manx_compare_words(long actual, long expected, int how, const void* site);

// `how` also has the sizes of the elements, from bits 16 and 24.
MANX_CALL bool manx_array(const volatile void* actual, const volatile void* expected, size_t count, int how);

// For arrays of rows. A row has `width` elements in all, or 0 if the rows of the two differ in shape.
MANX_CALL bool manx_rows(const volatile void* actual, const volatile void* expected, size_t count, int how,
                         size_t width);
MANX_CALL bool manx_rows_at(const volatile void* actual, const volatile void* expected, size_t count, int how,
                            size_t width, const void* site);

// No block has more than PTRDIFF_MAX bytes, so a larger count was negative. This fails the check.
MANX_NOTHROW bool manx_bad_count(size_t count, int check, const void* site);

// A count that does not fit becomes a negative one, where a cast could make it small.
static __inline__ size_t manx_narrow_count(ManxWidestUnsigned count) {
  return count <= SIZE_MAX ? count & SIZE_MAX : SIZE_MAX;
}

// An empty text stands for a literal, which the site's record holds.
MANX_CALL bool manx_fail(const char* why);
MANX_CALL bool manx_skip(const char* why);
MANX_CALL bool manx_assume(bool value);

// Returns false if the test is to end.
MANX_CALL bool manx_ask(enum ManxCheck question, const char* text, double* number);

// Each argument is a kind and a widened value. A negative kind ends them.
MANX_CALL bool manx_note(int check, ...);

MANX_CALL bool manx_missed(enum ManxCheck check, bool something_else_happened);

MANX_NOTHROW bool manx_in_own_context(void);

// Ends the test without running destructors.
MANX_NORETURN void manx_leave(void);

// A message is manx_begin, any number of values, and manx_failed or manx_noted. Both return false.
MANX_NOTHROW uintptr_t manx_begin(void);
MANX_NOTHROW void manx_send_value(int kind, const void* bytes, size_t size);
MANX_NOTHROW void manx_send_string(int kind, const char* text);
MANX_NOTHROW void manx_send_index(size_t row, size_t column, size_t width);  // one word, or for rows two
MANX_NOTHROW bool manx_failed(const void* site, int check, uintptr_t begun);
MANX_NOTHROW bool manx_noted(const void* site, int check, uintptr_t begun);

// Where flash counts, C gives two integers that fit a word to a function whose name stands for `how`.
#define MANX_EACH_SIGN(f, check) f(check, 0, 0) f(check, 0, 1) f(check, 1, 0) f(check, 1, 1)
#define MANX_EACH_WORD_CHECK(f) \
  MANX_EACH_SIGN(f, EQ)         \
  MANX_EACH_SIGN(f, NE)         \
  MANX_EACH_SIGN(f, LT) MANX_EACH_SIGN(f, LE) MANX_EACH_SIGN(f, GT) MANX_EACH_SIGN(f, GE)
#define MANX_DECLARE_WORD_CHECK(check, a, b) MANX_CALL bool manx_##check##_##a##b(long actual, long expected);
MANX_EACH_WORD_CHECK(MANX_DECLARE_WORD_CHECK)

MANX_END_C
#endif
