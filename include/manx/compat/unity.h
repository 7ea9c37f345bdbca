/* unity.h: runs a Unity suite on Manx, unedited. docs/unity.md is the manual.
 *
 * The include guard is Unity's own, so a copy of Unity that a suite names by its path is passed over. */
#ifndef UNITY_FRAMEWORK_H
#define UNITY_FRAMEWORK_H
#pragma GCC system_header

#define UNITY
#define UNITY_VERSION_MAJOR 2
#define UNITY_VERSION_MINOR 7
#define UNITY_VERSION_BUILD 1
#define UNITY_VERSION (UNITY_VERSION_MAJOR << 16 | UNITY_VERSION_MINOR << 8 | UNITY_VERSION_BUILD)

#include <manx/compat/unity_internals.h>
#include <manx/detail/unity_general.h>
#include <manx/detail/unity_integers.h>
#include <manx/detail/unity_reals.h>

MANX_BEGIN_C
void setUp(void);
void tearDown(void);
void suiteSetUp(void);
int suiteTearDown(int failures);
void resetTest(void);
void verifyTest(void);
MANX_END_C

#ifndef UNITY_BEGIN
#define UNITY_BEGIN() UnityBegin(__FILE__)
#endif
#ifndef UNITY_END
#define UNITY_END() UnityEnd()
#endif

// Lets the runner name a test, and report one that main passes over. `name` holds its own quotes. The key of
// a RUN_TEST is the sum of the two numbers.
#define MANX_U_NOTE_RUN(name, file_key, count)                                 \
  __asm__(".pushsection .debug_manx_runs\n.asciz " name "," MANX_EXPAND_QUOTE( \
      __FILE__) ",\"" MANX_EXPAND_QUOTE(__LINE__) "\",\"" #file_key "\",\"" #count "\"\n.popsection")

// `manx collect` gives each file a key. The names then stay out of flash, unless the program reads them.
// The runner finds a test's line from its address.
#ifdef MANX_UNITY_FILE_KEY
#define MANX_U_RUN(test, name) MANX_U_RUN_KEYED(test, name, MANX_UNITY_FILE_KEY, __COUNTER__)
#define MANX_U_RUN_KEYED(test, name, file_key, count)   \
  __extension__({                                       \
    MANX_U_NOTE_RUN(MANX_QUOTE(name), file_key, count); \
    manx_unity_run_keyed(test, file_key + count);       \
  })
#else
#define MANX_U_RUN(test, name)               \
  __extension__({                            \
    MANX_U_NOTE_RUN(MANX_QUOTE(name), 0, 0); \
    UnityDefaultTestRun(test, name, 0);      \
  })
#endif

#ifndef RUN_TEST
#define RUN_TEST(...) RUN_TEST_AT_LINE(__VA_ARGS__, 0, ~)
#define RUN_TEST_AT_LINE(test, ...) MANX_U_RUN(test, #test)
#endif
#define UNITY_NEW_TEST(name) \
  ((void)(Unity.CurrentTestName = (name), Unity.CurrentTestLineNumber = __LINE__, ++Unity.NumberOfTests))

#define TEST_FAIL() MANX_U_ENDING(manx_fail(""), MANX_U_STOP)
#define TEST_FAIL_MESSAGE(message) MANX_U_ENDING(manx_fail(message), MANX_U_STOP)
#define TEST_IGNORE() UNITY_TEST_IGNORE(0, "")
#define TEST_IGNORE_MESSAGE(message) UNITY_TEST_IGNORE(0, message)
#define TEST_PASS() TEST_ABORT()
#define TEST_PASS_MESSAGE(message) (TEST_MESSAGE(message), TEST_ABORT())
#define TEST_MESSAGE(message) UnityMessage(message, 0)
#define TEST_PRINTF(...) UnityPrintF(0, __VA_ARGS__)

// `manx collect` redefines the first three when it looks for rows. The rest are for Ceedling.
#if !defined(TEST_CASE) && !defined(UNITY_EXCLUDE_TEST_CASE)
#define TEST_CASE(...)
#endif
#if !defined(TEST_RANGE) && !defined(UNITY_EXCLUDE_TEST_RANGE)
#define TEST_RANGE(...)
#endif
#if !defined(TEST_MATRIX) && !defined(UNITY_EXCLUDE_TEST_MATRIX)
#define TEST_MATRIX(...)
#endif
#define TEST_ONLY()
#define TEST_FILE(file)
#define TEST_SOURCE_FILE(file)
#define TEST_INCLUDE_PATH(folder)

#endif
