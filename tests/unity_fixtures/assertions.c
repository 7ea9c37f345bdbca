// Each family of assertions, passing and failing by Unity's rules.
#include "unity.h"

// clang-format off
static volatile int one = 1;
static volatile float zero;
static const uint8_t bytes[] = {1, 2, 255};
static const uint8_t others[] = {1, 2, 253};
static const float reals[] = {1.0F, 1.000005F};
static const char* words[] = {"a", "a", NULL};

void test_pass_by_unitys_rules(void) {
  TEST_ASSERT_EQUAL_UINT8(0x101, one);
  TEST_ASSERT_EQUAL(1.9, one);
  TEST_ASSERT_EQUAL_HEX32(-1, 0xffffffff);
  TEST_ASSERT_GREATER_THAN(0, one);
  TEST_ASSERT_LESS_THAN_INT8(0, 0x80);
  TEST_ASSERT_GREATER_OR_EQUAL_UINT64(1ULL << 40, 1ULL << 41);
  TEST_ASSERT_INT_WITHIN(2, -1, one);
  TEST_ASSERT_BITS_HIGH(0x03, 0x07);
  TEST_ASSERT_UNLESS(!one)
  TEST_ASSERT_BIT_LOW(1, one);
  TEST_ASSERT_EQUAL_FLOAT(zero / zero, zero / zero);
  TEST_ASSERT_EQUAL_FLOAT(1000.0F, 1000.005F);
  TEST_ASSERT_NOT_EQUAL_DOUBLE(1.0, 1.00000001);
  TEST_ASSERT_FLOAT_IS_NEG_INF(-1 / zero);
  TEST_ASSERT_EACH_EQUAL_FLOAT(1, reals, 2);
  TEST_ASSERT_EQUAL_STRING(NULL, words[2]);
  TEST_ASSERT_EQUAL_STRING_LEN("abc", "abd", 2);
  TEST_ASSERT_EACH_EQUAL_STRING("a", words, 2);
  TEST_ASSERT_NOT_EQUAL_MEMORY(bytes, others, 3);
  TEST_ASSERT_UINT8_ARRAY_WITHIN(2, bytes, others, 3);
  TEST_ASSERT_EACH_EQUAL_MEMORY(bytes, others, 2, 1);
  if (one) TEST_ASSERT_NULL(words[2]); else TEST_FAIL();
}
void test_fail_first_only(void) {
  TEST_ASSERT_EQUAL_INT_MESSAGE(8, one + 3, "too few");  // reports: TEST_ASSERT_EQUAL_INT_MESSAGE(8, one + 3, "too few") | actual 4 | expected 8 | message too few
  TEST_FAIL();
}
void test_fail_true(void) { TEST_ASSERT_TRUE(!one); }                            // reports: TEST_ASSERT_TRUE(!one)
void test_fail_not_null(void) { TEST_ASSERT_NOT_NULL(words[2]); }                // reports: actual NULL
void test_fail_order(void) { TEST_ASSERT_GREATER_THAN(1, one); }                 // reports: expected > 1
void test_fail_64(void) { TEST_ASSERT_EQUAL_INT64(1LL << 32 | 1, one); }         // reports: expected 4294967297
void test_fail_within(void) { TEST_ASSERT_UINT8_WITHIN(1, 255, one); }           // reports: within 1
void test_fail_bits(void) { TEST_ASSERT_BITS_LOW(0x03, one); }                   // reports: mask 0x03
void test_fail_float(void) { TEST_ASSERT_EQUAL_FLOAT(1.0F, 1.5F + zero); }       // reports: actual 1.5 | expected 1
void test_fail_class(void) { TEST_ASSERT_DOUBLE_IS_NAN(zero); }                  // reports: expected NaN
void test_fail_string(void) { TEST_ASSERT_EQUAL_STRING("b", words[0]); }         // reports: actual "a" | expected "b"
void test_fail_strings(void) { TEST_ASSERT_EACH_EQUAL_STRING("a", words, 3); }   // reports: actual NULL
void test_fail_memory(void) { TEST_ASSERT_EQUAL_MEMORY(bytes, others, 3); }      // reports: at byte 2
void test_fail_array(void) { TEST_ASSERT_EQUAL_INT8_ARRAY(bytes, others, 3); }   // reports: actual -3 | expected -1 | at index 2
void test_fail_each(void) { TEST_ASSERT_EACH_EQUAL_UINT8(1, bytes, 2); }         // reports: at index 1
void test_fail_empty(void) { TEST_ASSERT_EQUAL_INT_ARRAY(bytes, bytes, 0); }     // reports: nothing to compare
void test_fail_outright(void) { TEST_FAIL_MESSAGE("because"); }                  // reports: FAIL: because
void test_skip_with_reason(void) { TEST_IGNORE_MESSAGE("later"); TEST_FAIL(); }  // prints: later
void test_pass_early(void) { TEST_PASS_MESSAGE("enough"); TEST_FAIL(); }         // prints: enough
