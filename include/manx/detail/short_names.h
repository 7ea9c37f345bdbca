// short_names.h: the spellings without MANX_, and a guard against another header's use of them.
//
// If a vendor's CHECK replaced ours, a check could do nothing and its test would pass. So a clash is a
// compile error: here if the other header came first, and at each test if it comes later.
#ifndef MANX_DETAIL_SHORT_NAMES_H
#define MANX_DETAIL_SHORT_NAMES_H

#if defined(CHECK) || defined(CHECK_FALSE) || defined(CHECK_EQ) || defined(CHECK_NE) || defined(CHECK_LT) || \
    defined(CHECK_LE) || defined(CHECK_GT) || defined(CHECK_GE) || defined(CHECK_NEAR) ||                    \
    defined(CHECK_STR) || defined(CHECK_MEM) || defined(CHECK_ARRAY) || defined(CHECK_BITS) ||               \
    defined(REQUIRE) || defined(REQUIRE_FALSE) || defined(REQUIRE_EQ) || defined(REQUIRE_NE) ||              \
    defined(REQUIRE_LT) || defined(REQUIRE_LE) || defined(REQUIRE_GT) || defined(REQUIRE_GE) ||              \
    defined(REQUIRE_NEAR) || defined(REQUIRE_STR) || defined(REQUIRE_MEM) || defined(REQUIRE_ARRAY) ||       \
    defined(REQUIRE_BITS) || defined(CHECK_THROWS) || defined(REQUIRE_THROWS) || defined(CHECK_FAULTS) ||    \
    defined(CHECK_RESETS) || defined(CHECK_ASSERTS) || defined(NOTE) || defined(FAIL) || defined(SKIP) ||    \
    defined(TEST) || defined(SETUP) || defined(TEARDOWN) || defined(TEST_WITH) || defined(CASE) ||           \
    defined(STEP) || defined(MANUAL_TEST) || defined(CONFIRM) || defined(ASK_NUMBER) ||                      \
    defined(CHECK_GOLDEN)
#error \
    "another header defines CHECK, FAIL, TEST or a like name: define MANX_NO_SHORT_NAMES and use MANX_CHECK"
#endif

// These repeat their long forms, since passing a name on would expand it.
#define TEST(suite, ...) MANX_SPLIT_TEST(MANX_RECORD_TEST, manx_##suite, _0dot_##__VA_ARGS__)
#define MANUAL_TEST(suite, ...) MANX_SPLIT_TEST(MANX_RECORD_MANUAL_TEST, manx_##suite, _0dot_##__VA_ARGS__)
#define TEST_WITH(suite, ...) MANX_SPLIT_WITH(MANX_RECORD_TEST_WITH, manx_##suite, _0dot_##__VA_ARGS__)
#define STEP(suite, ...) MANX_SPLIT_WITH(MANX_RECORD_STEP, manx_##suite, _0dot_##__VA_ARGS__)
#define CASE(suite, name, ...) MANX_DEFINE_CASE(manx_##suite, _0dot_##name, #__VA_ARGS__, __VA_ARGS__)
#define SETUP(suite) MANX_DEFINE_FIXTURE(MANX_RECORD_SETUP, manx_0setup_##suite, #suite)
#define TEARDOWN(suite) MANX_DEFINE_FIXTURE(MANX_RECORD_TEARDOWN, manx_0teardown_##suite, #suite)

#define CHECK MANX_CHECK
#define CHECK_FALSE MANX_CHECK_FALSE
#define CHECK_EQ MANX_CHECK_EQ
#define CHECK_NE MANX_CHECK_NE
#define CHECK_LT MANX_CHECK_LT
#define CHECK_LE MANX_CHECK_LE
#define CHECK_GT MANX_CHECK_GT
#define CHECK_GE MANX_CHECK_GE
#define CHECK_NEAR MANX_CHECK_NEAR
#define CHECK_STR MANX_CHECK_STR
#define CHECK_MEM MANX_CHECK_MEM
#define CHECK_ARRAY MANX_CHECK_ARRAY
#define CHECK_BITS MANX_CHECK_BITS
#define REQUIRE MANX_REQUIRE
#define REQUIRE_FALSE MANX_REQUIRE_FALSE
#define REQUIRE_EQ MANX_REQUIRE_EQ
#define REQUIRE_NE MANX_REQUIRE_NE
#define REQUIRE_LT MANX_REQUIRE_LT
#define REQUIRE_LE MANX_REQUIRE_LE
#define REQUIRE_GT MANX_REQUIRE_GT
#define REQUIRE_GE MANX_REQUIRE_GE
#define REQUIRE_NEAR MANX_REQUIRE_NEAR
#define REQUIRE_STR MANX_REQUIRE_STR
#define REQUIRE_MEM MANX_REQUIRE_MEM
#define REQUIRE_ARRAY MANX_REQUIRE_ARRAY
#define REQUIRE_BITS MANX_REQUIRE_BITS
#define CHECK_THROWS MANX_CHECK_THROWS
#define REQUIRE_THROWS MANX_REQUIRE_THROWS
#define CHECK_FAULTS MANX_CHECK_FAULTS
#define CHECK_RESETS MANX_CHECK_RESETS
#define CHECK_ASSERTS MANX_CHECK_ASSERTS
#define CHECK_GOLDEN MANX_CHECK_GOLDEN
#define NOTE MANX_NOTE
#define ASK_NUMBER MANX_ASK_NUMBER

// These take parentheses, which leaves an enumerator of the same name alone. The guard runs inside MANX_VIA,
// where they expand no further than this.
#define FAIL(why) MANX_VIA(MANX_FAIL, why)
#define SKIP(why) MANX_VIA(MANX_SKIP, why)
#define CONFIRM(text) MANX_VIA(MANX_CONFIRM, text)
#define MANX_VIA(macro, argument) macro(argument)

// Firmware often has these names too, and losing ours loses no check. A limit misses its measurement.
#ifndef PROMPT
#define PROMPT(text) MANX_PROMPT(text)
#endif
#ifndef ASSUME
#define ASSUME(...) MANX_ASSUME(__VA_ARGS__)
#endif
#ifndef MEASURE
#define MEASURE(name, value, unit) MANX_MEASURE(name, value, unit)
#endif
#ifndef BENCH
#define BENCH(name) MANX_BENCH(name)
#endif

#define MANX_GUARD_SHORT_NAMES MANX_VIA(MANX_GUARD, )
#define MANX_GUARD(unused)                                                                             \
  MANX_STATIC_ASSERT(                                                                                  \
      sizeof MANX_EXPAND_QUOTE(                                                                        \
          CHECK CHECK_FALSE CHECK_EQ CHECK_NE CHECK_LT CHECK_LE CHECK_GT CHECK_GE CHECK_NEAR CHECK_STR \
              CHECK_MEM CHECK_ARRAY CHECK_BITS REQUIRE REQUIRE_FALSE REQUIRE_EQ REQUIRE_NE REQUIRE_LT  \
                  REQUIRE_LE REQUIRE_GT REQUIRE_GE REQUIRE_NEAR REQUIRE_STR REQUIRE_MEM REQUIRE_ARRAY  \
                      REQUIRE_BITS CHECK_THROWS REQUIRE_THROWS CHECK_FAULTS CHECK_RESETS CHECK_ASSERTS \
                          CHECK_GOLDEN NOTE FAIL() SKIP() CONFIRM()) == 598,                           \
      "another header redefined CHECK, FAIL or a like name: define MANX_NO_SHORT_NAMES and use MANX_CHECK");

#endif
