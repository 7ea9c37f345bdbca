// unity_functions.h: the functions behind Unity's assertions, which a suite's own assertions call.
//
// They are macros here, so that a failure has the place of the call. Both the names of Unity 2.7 and the
// earlier ones are given. e is expected, a actual, d a delta, n a count, m a message.
#ifndef MANX_DETAIL_UNITY_FUNCTIONS_H
#define MANX_DETAIL_UNITY_FUNCTIONS_H

// A style is one of these, plus a size in bytes.
#define UNITY_DISPLAY_RANGE_INT 0x10
#define UNITY_DISPLAY_RANGE_UINT 0x20
#define UNITY_DISPLAY_RANGE_HEX 0x40
#define UNITY_DISPLAY_RANGE_CHAR 0x80
#define MANX_U_STYLES(range)                                         \
  UNITY_DISPLAY_STYLE_##range##8 = UNITY_DISPLAY_RANGE_##range + 1,  \
  UNITY_DISPLAY_STYLE_##range##16 = UNITY_DISPLAY_RANGE_##range + 2, \
  UNITY_DISPLAY_STYLE_##range##32 = UNITY_DISPLAY_RANGE_##range + 4, \
  UNITY_DISPLAY_STYLE_##range##64 = UNITY_DISPLAY_RANGE_##range + 8
typedef enum {
  MANX_U_STYLES(INT),
  MANX_U_STYLES(UINT),
  MANX_U_STYLES(HEX),
  UNITY_DISPLAY_STYLE_INT = UNITY_DISPLAY_RANGE_INT + sizeof(int),
  UNITY_DISPLAY_STYLE_UINT = UNITY_DISPLAY_RANGE_UINT + sizeof(int),
  UNITY_DISPLAY_STYLE_POINTER = UNITY_DISPLAY_RANGE_HEX + sizeof(void*),
  UNITY_DISPLAY_STYLE_CHAR = UNITY_DISPLAY_RANGE_CHAR + UNITY_DISPLAY_RANGE_INT + 1,
  UNITY_DISPLAY_STYLE_UNKNOWN
} UNITY_DISPLAY_STYLE_T;

typedef enum {
  UNITY_EQUAL_TO = MANX_IS_EQ,
  UNITY_GREATER_THAN = MANX_IS_GT,
  UNITY_GREATER_OR_EQUAL = MANX_IS_GE,
  UNITY_SMALLER_THAN = MANX_IS_LT,
  UNITY_SMALLER_OR_EQUAL = MANX_IS_LE,
  UNITY_NOT_EQUAL = MANX_IS_NE
} UNITY_COMPARISON_T;

// Twice a ManxUnityClass, plus 1 if the number should be of it.
typedef enum UNITY_FLOAT_TRAIT {
  UNITY_FLOAT_IS_NOT_INF,
  UNITY_FLOAT_IS_INF,
  UNITY_FLOAT_IS_NOT_NEG_INF,
  UNITY_FLOAT_IS_NEG_INF,
  UNITY_FLOAT_IS_NOT_NAN,
  UNITY_FLOAT_IS_NAN,
  UNITY_FLOAT_IS_NOT_DET,
  UNITY_FLOAT_IS_DET,
  UNITY_FLOAT_INVALID_TRAIT
} UNITY_FLOAT_TRAIT_T;

typedef enum { UNITY_ARRAY_TO_VAL, UNITY_ARRAY_TO_ARRAY, UNITY_ARRAY_UNKNOWN } UNITY_FLAGS_T;

MANX_BEGIN_C
MANX_CALL bool manx_unity_styled_array(int style, const void* expected, const void* actual, size_t count,
                                       uint64_t delta, bool one_expected);
MANX_CALL bool manx_unity_memories(const void* expected, const void* actual, size_t size, size_t count,
                                   bool one_expected);
MANX_CALL bool manx_unity_float_trait(int trait, float actual);
MANX_CALL bool manx_unity_double_trait(int trait, double actual);

// Each keeps its number until the next of them is called.
const void* UnityNumToPtr(long long number, unsigned char size);
const void* UnityFloatToPtr(float number);
const void* UnityDoubleToPtr(double number);
MANX_END_C

#define MANX_U_WIDE(is_signed, number) \
  ((is_signed) ? (long long)(UNITY_INT)(number) : (long long)(UNITY_UINT)(number))
#define MANX_U_WITH_SIGN(is_signed, call, ending)                                 \
  __extension__({                                                                 \
    const int manx_is_signed = (is_signed);                                       \
    const int manx_kind = manx_is_signed ? MANX_KIND_SIGNED : MANX_KIND_UNSIGNED; \
    MANX_U(call, ending);                                                         \
  })
#define MANX_U_NUMBERS(is_signed, check, e, a, m, line)                                          \
  MANX_U_WITH_SIGN(is_signed,                                                                    \
                   manx_compare(MANX_HOW((int)(check), manx_kind, manx_kind),                    \
                                MANX_U_WIDE(manx_is_signed, a), MANX_U_WIDE(manx_is_signed, e)), \
                   MANX_U_SAY(line, m))
#define MANX_U_NUMBERS_WITHIN(is_signed, d, e, a, m, line)                                          \
  MANX_U_WITH_SIGN(                                                                                 \
      is_signed,                                                                                    \
      manx_near(MANX_HOW(MANX_KIND_UNSIGNED, manx_kind, manx_kind), MANX_U_WIDE(manx_is_signed, a), \
                MANX_U_WIDE(manx_is_signed, e), (unsigned long long)(UNITY_UINT)(d)),               \
      MANX_U_SAY(line, m))
#define MANX_U_HAS_SIGN(style) (((int)(style) & UNITY_DISPLAY_RANGE_INT) != 0)
#define MANX_U_IS_ONE(flags) ((flags) == UNITY_ARRAY_TO_VAL)
#define MANX_U_REAL_ARRAYS(type, d, precision, e, a, n, m, line, flags)                             \
  MANX_U(MANX_U_COUNTED(e, a, n,                                                                    \
                        MANX_U_REALS(type, (MANX_U_IS_ONE(flags) ? MANX_UNITY_ONE_EXPECTED : 0), d, \
                                     precision, e, a, n)),                                          \
         MANX_U_SAY(line, m))

// clang-format off
#define UnityAssertEqualNumber(e, a, m, line, style) MANX_U_NUMBERS(MANX_U_HAS_SIGN(style), MANX_IS_EQ, e, a, m, line)
#define UnityAssertEqualIntNumber(e, a, m, line, style) MANX_U_NUMBERS(((void)(style), 1), MANX_IS_EQ, e, a, m, line)
#define UnityAssertEqualUintNumber(e, a, m, line, style) MANX_U_NUMBERS(((void)(style), 0), MANX_IS_EQ, e, a, m, line)
#define UnityAssertGreaterOrLessOrEqualNumber(e, a, compare, m, line, style) MANX_U_NUMBERS(MANX_U_HAS_SIGN(style), compare, e, a, m, line)
#define UnityAssertIntGreaterOrLessOrEqualNumber(e, a, compare, m, line, style) MANX_U_NUMBERS(((void)(style), 1), compare, e, a, m, line)
#define UnityAssertUintGreaterOrLessOrEqualNumber(e, a, compare, m, line, style) MANX_U_NUMBERS(((void)(style), 0), compare, e, a, m, line)
#define UnityAssertNumbersWithin(d, e, a, m, line, style) MANX_U_NUMBERS_WITHIN(MANX_U_HAS_SIGN(style), d, e, a, m, line)
#define UnityAssertIntNumbersWithin(d, e, a, m, line, style) MANX_U_NUMBERS_WITHIN(((void)(style), 1), d, e, a, m, line)
#define UnityAssertUintNumbersWithin(d, e, a, m, line, style) MANX_U_NUMBERS_WITHIN(((void)(style), 0), d, e, a, m, line)
#define UnityAssertNumbersArrayWithin(d, e, a, n, m, line, style, flags) MANX_U(MANX_U_COUNTED(e, a, n, manx_unity_styled_array(style, e, a, n, (UNITY_UINT)(d), MANX_U_IS_ONE(flags))), MANX_U_SAY(line, m))
#define UnityAssertEqualIntArray(e, a, n, m, line, style, flags) UnityAssertNumbersArrayWithin(0, e, a, n, m, line, style, flags)
#define UnityAssertBits(mask, e, a, m, line) MANX_U_BITS(mask, e, a, MANX_U_SAY(line, m))
#define UnityAssertEqualString(e, a, m, line) MANX_U_STRINGS(e, a, MANX_U_SAY(line, m))
#define UnityAssertEqualStringLen(e, a, size, m, line) MANX_U_STRING_STARTS(e, a, size, MANX_U_SAY(line, m))
#define UnityAssertNotEqualString(e, a, m, line) MANX_U_UNLIKE(e, a, SIZE_MAX, 1, MANX_U_SAY(line, m))
#define UnityAssertNotEqualStringLen(e, a, size, m, line) MANX_U_UNLIKE(e, a, size, 1, MANX_U_SAY(line, m))
#define UnityAssertEqualStringArray(e, a, n, m, line, flags) MANX_U_STRING_ARRAY(e, a, n, MANX_U_IS_ONE(flags), MANX_U_SAY(line, m))
#define UnityAssertEqualMemory(e, a, size, n, m, line, flags) MANX_U(MANX_U_COUNTED(e, a, n, manx_unity_memories(e, a, size, n, MANX_U_IS_ONE(flags))), MANX_U_SAY(line, m))
#define UnityAssertNotEqualMemory(e, a, size, m, line) MANX_U_UNLIKE(e, a, size, 0, MANX_U_SAY(line, m))
#define UnityAssertFloatsWithin(d, e, a, m, line) MANX_U_FLOAT(MANX_IS_EQ, d, 0, e, a, MANX_U_SAY(line, m))
#define UnityAssertFloatsNotWithin(d, e, a, m, line) MANX_U_FLOAT(MANX_IS_NE, d, 0, e, a, MANX_U_SAY(line, m))
#define UnityAssertGreaterOrLessFloat(e, a, compare, m, line) MANX_U_FLOAT((int)(compare), 0, UNITY_FLOAT_PRECISION, e, a, MANX_U_SAY(line, m))
#define UnityAssertWithinFloatArray(d, e, a, n, m, line, flags) MANX_U_REAL_ARRAYS(float, d, UNITY_FLOAT_PRECISION, e, a, n, m, line, flags)
#define UnityAssertEqualFloatArray(e, a, n, m, line, flags) UnityAssertWithinFloatArray(0, e, a, n, m, line, flags)
#define UnityAssertFloatSpecial(a, m, line, trait) MANX_U(manx_unity_float_trait(trait, (float)(a)), MANX_U_SAY(line, m))
#define UnityAssertDoublesWithin(d, e, a, m, line) MANX_U_DOUBLE(MANX_IS_EQ, d, 0, e, a, MANX_U_SAY(line, m))
#define UnityAssertDoublesNotWithin(d, e, a, m, line) MANX_U_DOUBLE(MANX_IS_NE, d, 0, e, a, MANX_U_SAY(line, m))
#define UnityAssertGreaterOrLessDouble(e, a, compare, m, line) MANX_U_DOUBLE((int)(compare), 0, UNITY_DOUBLE_PRECISION, e, a, MANX_U_SAY(line, m))
#define UnityAssertWithinDoubleArray(d, e, a, n, m, line, flags) MANX_U_REAL_ARRAYS(double, d, UNITY_DOUBLE_PRECISION, e, a, n, m, line, flags)
#define UnityAssertEqualDoubleArray(e, a, n, m, line, flags) UnityAssertWithinDoubleArray(0, e, a, n, m, line, flags)
#define UnityAssertDoubleSpecial(a, m, line, trait) MANX_U(manx_unity_double_trait(trait, (double)(a)), MANX_U_SAY(line, m))
// clang-format on

#endif
