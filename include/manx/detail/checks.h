// checks.h: the checks, by their long names.
//
// A macro marks the site and calls a function. checks_c.h and checks_cpp.h choose the function.
#ifndef MANX_DETAIL_CHECKS_H
#define MANX_DETAIL_CHECKS_H
#ifdef __cplusplus
#include <manx/detail/checks_cpp.h>
#else
#include <manx/detail/checks_c.h>
#endif
#include <manx/detail/expected_faults.h>

#define MANX_LEAVE_IF_FAILED \
  if (!manx_held) MANX_LEAVE()
#define MANX_CALL_OR_LEAVE(call) MANX_CALL_THEN(call, "", MANX_LEAVE_IF_FAILED)
#define MANX_COMPARE_OR_LEAVE(call, check, op) \
  MANX_CALL_THEN(call, "", MANX_REFUSE_HIDDEN_OPERATOR(check, op) MANX_LEAVE_IF_FAILED)

#define MANX_BITS_CALL(value, mask, bits) \
  manx_bits(MANX_BITS_OF(value), MANX_BITS_OF(mask), MANX_BITS_OF(bits))

// A CHECK's call is not passed through one more macro, which would add a tenth to the compile time.
#define MANX_CHECK(...) MANX_BEGIN_CHECK MANX_TRUE_CALL(__VA_ARGS__) MANX_END_CHECK
#define MANX_CHECK_FALSE(...) MANX_BEGIN_CHECK MANX_FALSE_CALL(__VA_ARGS__) MANX_END_CHECK
#define MANX_CHECK_EQ(...) \
  MANX_BEGIN_CHECK MANX_COMPARE_CALL(MANX_IS_EQ, manx_EQ_, __VA_ARGS__) MANX_END_COMPARISON(MANX_IS_EQ, ==)
#define MANX_CHECK_NE(...) MANX_BEGIN_CHECK MANX_UNEQUAL_CALL(__VA_ARGS__) MANX_END_COMPARISON(MANX_IS_NE, !=)
#define MANX_CHECK_LT(...) \
  MANX_BEGIN_CHECK MANX_COMPARE_CALL(MANX_IS_LT, manx_LT_, __VA_ARGS__) MANX_END_COMPARISON(MANX_IS_LT, <)
#define MANX_CHECK_LE(...) \
  MANX_BEGIN_CHECK MANX_COMPARE_CALL(MANX_IS_LE, manx_LE_, __VA_ARGS__) MANX_END_COMPARISON(MANX_IS_LE, <=)
#define MANX_CHECK_GT(...) \
  MANX_BEGIN_CHECK MANX_COMPARE_CALL(MANX_IS_GT, manx_GT_, __VA_ARGS__) MANX_END_COMPARISON(MANX_IS_GT, >)
#define MANX_CHECK_GE(...) \
  MANX_BEGIN_CHECK MANX_COMPARE_CALL(MANX_IS_GE, manx_GE_, __VA_ARGS__) MANX_END_COMPARISON(MANX_IS_GE, >=)
#define MANX_CHECK_NEAR(...) MANX_BEGIN_CHECK MANX_NEAR_CALL(__VA_ARGS__) MANX_END_CHECK
#define MANX_CHECK_STR(actual, expected) MANX_BEGIN_CHECK MANX_STR_CALL(actual, expected) MANX_END_CHECK
#define MANX_CHECK_MEM(actual, expected, bytes) \
  MANX_BEGIN_CHECK MANX_MEM_CALL(actual, expected, bytes) MANX_END_CHECK
#define MANX_CHECK_ARRAY(actual, expected, count) \
  MANX_BEGIN_CHECK MANX_ARRAY_CALL(actual, expected, count) MANX_END_COMPARISON(MANX_IS_EQ, ==)
#define MANX_CHECK_BITS(value, mask, bits) MANX_BEGIN_CHECK MANX_BITS_CALL(value, mask, bits) MANX_END_CHECK

#define MANX_REQUIRE(...) MANX_CALL_OR_LEAVE((MANX_TRUE_CALL(__VA_ARGS__)))
#define MANX_REQUIRE_FALSE(...) MANX_CALL_OR_LEAVE((MANX_FALSE_CALL(__VA_ARGS__)))
#define MANX_REQUIRE_EQ(...) \
  MANX_COMPARE_OR_LEAVE((MANX_COMPARE_CALL(MANX_IS_EQ, manx_EQ_, __VA_ARGS__)), MANX_IS_EQ, ==)
#define MANX_REQUIRE_NE(...) MANX_COMPARE_OR_LEAVE((MANX_UNEQUAL_CALL(__VA_ARGS__)), MANX_IS_NE, !=)
#define MANX_REQUIRE_LT(...) \
  MANX_COMPARE_OR_LEAVE((MANX_COMPARE_CALL(MANX_IS_LT, manx_LT_, __VA_ARGS__)), MANX_IS_LT, <)
#define MANX_REQUIRE_LE(...) \
  MANX_COMPARE_OR_LEAVE((MANX_COMPARE_CALL(MANX_IS_LE, manx_LE_, __VA_ARGS__)), MANX_IS_LE, <=)
#define MANX_REQUIRE_GT(...) \
  MANX_COMPARE_OR_LEAVE((MANX_COMPARE_CALL(MANX_IS_GT, manx_GT_, __VA_ARGS__)), MANX_IS_GT, >)
#define MANX_REQUIRE_GE(...) \
  MANX_COMPARE_OR_LEAVE((MANX_COMPARE_CALL(MANX_IS_GE, manx_GE_, __VA_ARGS__)), MANX_IS_GE, >=)
#define MANX_REQUIRE_NEAR(...) MANX_CALL_OR_LEAVE((MANX_NEAR_CALL(__VA_ARGS__)))
#define MANX_REQUIRE_STR(actual, expected) MANX_CALL_OR_LEAVE((MANX_STR_CALL(actual, expected)))
#define MANX_REQUIRE_MEM(actual, expected, bytes) MANX_CALL_OR_LEAVE((MANX_MEM_CALL(actual, expected, bytes)))
#define MANX_REQUIRE_ARRAY(actual, expected, count) \
  MANX_COMPARE_OR_LEAVE((MANX_ARRAY_CALL(actual, expected, count)), MANX_IS_EQ, ==)
#define MANX_REQUIRE_BITS(value, mask, bits) MANX_CALL_OR_LEAVE((MANX_BITS_CALL(value, mask, bits)))

#ifdef __cplusplus
#define MANX_CHECK_THROWS(expression, ...) MANX_THROWS(, expression, __VA_ARGS__)
#define MANX_REQUIRE_THROWS(expression, ...) MANX_THROWS(MANX_LEAVE(), expression, __VA_ARGS__)
#endif

// A literal goes into the site's record and stays out of flash. Other text is sent.
#define MANX_FAIL(why) MANX_END_TEST(manx_fail, why, MANX_QUOTE(why))
#define MANX_SKIP(why) MANX_END_TEST(manx_skip, why, MANX_QUOTE(why))
#define MANX_END_TEST(function, why, text) \
  MANX_CALL_THEN(function(MANX_IS_LITERAL(text) ? "" : (why)), text, (void)manx_held; MANX_LEAVE())
#define MANX_IS_LITERAL(text) ((text)[0] == '"' && (text)[sizeof(text) - 2] == '"')

#define MANX_ASSUME(...) MANX_CALL_OR_LEAVE((manx_assume(MANX_TRUTH(__VA_ARGS__))))

#define MANX_PROMPT(text) (void)MANX_ASK(MANX_IS_PROMPT, text, MANX_QUOTE(text))
#define MANX_CONFIRM(text) (void)MANX_ASK(MANX_IS_CONFIRM, text, MANX_QUOTE(text))
#define MANX_ASK_NUMBER(text) MANX_ASK(MANX_IS_ASK_NUMBER, text, MANX_QUOTE(text))
#define MANX_ASK(question, text, source)                                                            \
  __extension__({                                                                                   \
    double manx_number;                                                                             \
    MANX_CALL_THEN(manx_ask(question, MANX_IS_LITERAL(source) ? "" : (text), &manx_number), source, \
                   MANX_LEAVE_IF_FAILED);                                                           \
    manx_number;                                                                                    \
  })

// The last argument, which is not shown, saves a special case for a format with no values.
#define MANX_NOTE(...) MANX_NOTE_FORMAT(__VA_ARGS__, 0)
#define MANX_NOTE_FORMAT(format, ...)                                                                 \
  MANX_CALL_THEN((MANX_NOTE_CALL(MANX_IS_MESSAGE, __VA_ARGS__)), MANX_QUOTE(format), (void)manx_held; \
                 (void)sizeof("" format))

#endif
