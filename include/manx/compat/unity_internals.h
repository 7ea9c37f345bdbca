/* unity_internals.h: Unity's types, state and runner calls, which generated mocks and runners use. */
#ifndef UNITY_INTERNALS_H
#define UNITY_INTERNALS_H
/* Unity suites are often built as C89 with every warning on. */
#pragma GCC system_header

#ifdef UNITY_INCLUDE_CONFIG_H
#include "unity_config.h"
#endif

// Suites lean on what Unity includes.
#include <limits.h>
#include <math.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>

#ifndef UNITY_INT_WIDTH
#define UNITY_INT_WIDTH (__SIZEOF_INT__ * 8)
#endif
#ifndef UNITY_LONG_WIDTH
#define UNITY_LONG_WIDTH (__SIZEOF_LONG__ * 8)
#endif
#ifndef UNITY_POINTER_WIDTH
#define UNITY_POINTER_WIDTH (__SIZEOF_POINTER__ * 8)
#endif
#if !defined(UNITY_SUPPORT_64) && (UNITY_LONG_WIDTH == 64 || UNITY_POINTER_WIDTH == 64)
#define UNITY_SUPPORT_64
#endif
#ifndef UNITY_FLOAT_PRECISION
#define UNITY_FLOAT_PRECISION 1e-5f
#endif
#ifndef UNITY_DOUBLE_PRECISION
#define UNITY_DOUBLE_PRECISION 1e-12
#endif
#ifndef UNITY_LINE_TYPE
#define UNITY_LINE_TYPE UNITY_UINT
#endif
#ifndef UNITY_COUNTER_TYPE
#define UNITY_COUNTER_TYPE UNITY_UINT
#endif
#ifndef UNITY_PTR_ATTRIBUTE
#define UNITY_PTR_ATTRIBUTE
#endif
#ifndef UNITY_FLOAT_TYPE
#define UNITY_FLOAT_TYPE float
#endif
#ifndef UNITY_DOUBLE_TYPE
#define UNITY_DOUBLE_TYPE double
#endif
#ifndef UNITY_SUPPORT_VARIADIC_MACROS
#define UNITY_SUPPORT_VARIADIC_MACROS
#endif
#ifndef UNITY_NORETURN
#define UNITY_NORETURN MANX_NORETURN
#endif
#ifndef UNITY_IS_NAN
#define UNITY_IS_NAN(number) isnan(number)
#endif
#ifndef UNITY_IS_INF
#define UNITY_IS_INF(number) isinf(number)
#endif
#define UNITY_FUNCTION_ATTR(attribute) __attribute__((attribute))
#define UNITY_MAX_NIBBLES (2 * sizeof(UNITY_INT))
#define UNITY_INTERNAL_PTR const void*
#define UNITY_PTR_TO_INT intptr_t

typedef int8_t UNITY_INT8;
typedef int16_t UNITY_INT16;
typedef int32_t UNITY_INT32;
typedef int64_t UNITY_INT64;
typedef uint8_t UNITY_UINT8;
typedef uint16_t UNITY_UINT16;
typedef uint32_t UNITY_UINT32;
typedef uint64_t UNITY_UINT64;
typedef UNITY_FLOAT_TYPE UNITY_FLOAT;
typedef UNITY_DOUBLE_TYPE UNITY_DOUBLE;
#ifdef UNITY_SUPPORT_64
typedef int64_t UNITY_INT;
typedef uint64_t UNITY_UINT;
#else
typedef int32_t UNITY_INT;
typedef uint32_t UNITY_UINT;
#endif

// Unity does not include <stdbool.h>, and many suites have a bool of their own. Manx's is taken back below.
#if !defined(__cplusplus) && !defined(__bool_true_false_are_defined)
#define MANX_U_BORROWS_BOOL
#pragma push_macro("bool")
#pragma push_macro("true")
#pragma push_macro("false")
#undef bool
#undef true
#undef false
#endif

// A C++ suite may include Unity inside extern "C".
#ifdef __cplusplus
extern "C++" {
#endif
#include <manx/detail/unity_checks.h>
#include <manx/detail/unity_functions.h>
#ifdef __cplusplus
}
#endif

MANX_STATIC_ASSERT(sizeof(UNITY_FLOAT) == sizeof(float) && sizeof(UNITY_DOUBLE) == sizeof(double),
                   "Manx compares as float and double: leave out UNITY_FLOAT_TYPE and UNITY_DOUBLE_TYPE");

// Tells `manx collect` that this object may hold tests or mocks. It takes no room.
__asm__(".set manx_includes_unity, 1");

MANX_BEGIN_C

typedef void (*UnityTestFunction)(void);

// No field depends on the configuration, so one build of Manx serves every suite.
struct UNITY_STORAGE_T {
  const char* TestFile;
  const char* CurrentTestName;
  const char* CurrentDetail1;
  const char* CurrentDetail2;
  size_t CurrentDetailStackSize;
  size_t CurrentTestLineNumber;
  size_t NumberOfTests;
  size_t TestFailures;
  size_t TestIgnores;
  size_t CurrentTestFailed;
  size_t CurrentTestIgnored;
  jmp_buf AbortFrame;
};
extern struct UNITY_STORAGE_T Unity;

void UnityBegin(const char* file);
int UnityEnd(void);
void UnityConcludeTest(void);
void UnityDefaultTestRun(UnityTestFunction test, const char* name, int line);
void manx_unity_run_keyed(UnityTestFunction test, uint32_t key);

// False inside a test that the runner has not asked for, which is then passed over.
bool manx_unity_is_wanted(void);

void UnityMessage(const char* message, size_t line);
void UnityPrint(const char* text);
void UnityPrintLen(const char* text, size_t size);
void UnityPrintNumber(long long number);
void UnityPrintNumberUnsigned(unsigned long long number);
void UnityPrintNumberHex(unsigned long long number, char digits);
void UnityPrintNumberByStyle(long long number, int style);
void UnityPrintMask(unsigned long long mask, unsigned long long number);
void UnityPrintFloat(double number);
void manx_unity_printf(size_t number_bytes, const char* format, ...);
void manx_unity_put(int byte);

MANX_CALL bool manx_unity_push_detail(unsigned label, intptr_t value, size_t limit);
MANX_CALL bool manx_unity_pop_detail(unsigned label, intptr_t value);

MANX_END_C

#ifdef MANX_U_BORROWS_BOOL
#pragma pop_macro("bool")
#pragma pop_macro("true")
#pragma pop_macro("false")
// Without these guards, <stdbool.h> or another of Manx's headers can define it again.
#undef __bool_true_false_are_defined
#undef _STDBOOL_H
#undef __STDBOOL_H
#undef MANX_DETAIL_BASE_H
#undef MANX_DETAIL_RECORDS_H
#endif

// The record tells the runner how many times main may end a group of tests.
#define UnityEnd()                                                  \
  __extension__({                                                   \
    __asm__(".pushsection .debug_manx_ends\n.byte 0\n.popsection"); \
    (UnityEnd)();                                                   \
  })
#define UnitySetTestFile(file) ((void)(Unity.TestFile = (file)))

// The runner chooses the tests, so a suite's own command line is ignored.
#define UnityParseOptions(count, words) ((void)(count), (void)(words), 0)
#define UnityTestMatches() 1

#define TEST_PROTECT() (manx_unity_is_wanted() && setjmp(Unity.AbortFrame) == 0)
#define TEST_ABORT() longjmp(Unity.AbortFrame, 1)
#define TEST_LINE_NUM (Unity.CurrentTestLineNumber)
#define TEST_IS_IGNORED (Unity.CurrentTestIgnored)

#define UNITY_SET_DETAILS(first, second) \
  ((void)(Unity.CurrentDetail1 = (first), Unity.CurrentDetail2 = (second)))
#define UNITY_SET_DETAIL(first) UNITY_SET_DETAILS(first, 0)
#define UNITY_CLR_DETAILS() UNITY_SET_DETAILS(0, 0)

#ifdef UNITY_DETAIL_STACK_SIZE
#ifndef UNITY_DETAIL_LABEL_NAMES
typedef enum { UNITY_DETAIL_NONE, UNITY_DETAIL_D1, UNITY_DETAIL_D2 } UNITY_DETAIL_LABEL_T;
#endif
#define UNITY_DETAIL_PUSH(label, value) \
  MANX_U(manx_unity_push_detail((unsigned)(label), (intptr_t)(value), UNITY_DETAIL_STACK_SIZE), MANX_U_STOP)
#define UNITY_DETAIL_POP(label, value) \
  MANX_U(manx_unity_pop_detail((unsigned)(label), (intptr_t)(value)), MANX_U_STOP)
#else
#define UNITY_DETAIL_PUSH(label, value) MANX_U(MANX_U_LACKS("UNITY_DETAIL_STACK_SIZE"), MANX_U_STOP)
#define UNITY_DETAIL_POP(label, value) UNITY_DETAIL_PUSH(label, value)
#endif

#define UNITY_TEST_FAIL(line, message) MANX_U_ENDING(manx_fail(message), MANX_U_SAY(line, 0))
#define UNITY_TEST_IGNORE(line, message) \
  MANX_U_ENDING(Unity.CurrentTestFailed == 0 && manx_skip(message), manx_unity_ignore())
#define UnityFail(message, line) UNITY_TEST_FAIL(line, message)
#define UnityIgnore(message, line) UNITY_TEST_IGNORE(line, message)
#define UnityPrintF(line, ...) ((void)(line), manx_unity_printf(sizeof(UNITY_INT), __VA_ARGS__))
#define UnityPrintIntNumberByStyle(number, style) UnityPrintNumberByStyle(number, style)
#define UnityPrintUintNumberByStyle(number, style) \
  UnityPrintNumberByStyle((long long)(UNITY_UINT)(number), style)

#ifndef UNITY_OUTPUT_CHAR
#define UNITY_OUTPUT_CHAR(byte) manx_unity_put(byte)
#endif
#ifndef UNITY_PRINT_EOL
#define UNITY_PRINT_EOL() manx_unity_put('\n')
#endif
#ifndef UNITY_OUTPUT_FLUSH
#define UNITY_OUTPUT_FLUSH() ((void)0)
#endif
#ifndef UNITY_OUTPUT_START
#define UNITY_OUTPUT_START()
#endif
#ifndef UNITY_OUTPUT_COMPLETE
#define UNITY_OUTPUT_COMPLETE()
#endif
#define UNITY_FLUSH_CALL() ((void)0)

// The runner times each test.
#undef UNITY_EXEC_TIME_START
#undef UNITY_EXEC_TIME_STOP
#undef UNITY_PRINT_EXEC_TIME
#define UNITY_EXEC_TIME_START() ((void)0)
#define UNITY_EXEC_TIME_STOP() ((void)0)
#define UNITY_PRINT_EXEC_TIME() ((void)0)

#endif
