// test.h: all that a test file includes, in C or C++. docs/writing-tests.md is the manual.
//
//   TEST(suite, name)                              or with options: TEST(suite, name, "timeout=2s @slow")
//   TEST_WITH(suite, name, (type, parameter)...)   gets its arguments from a CASE, a test list or a table
//   CASE(suite, name, argument...);
//   STEP(suite, name, (type, parameter)...)        runs only inside a scenario
//   MANUAL_TEST(suite, name)                       needs a person, for PROMPT, CONFIRM and ASK_NUMBER
//   SETUP(suite), TEARDOWN(suite)
//
// detail/checks.h and detail/figures.h list the checks. Every macro also has a MANX_ spelling, and defining
// MANX_NO_SHORT_NAMES leaves only those.
#ifndef MANX_TEST_H
#define MANX_TEST_H
#include <manx/detail/checks.h>
#include <manx/detail/figures.h>
#include <manx/detail/table.h>

#define MANX_TEST(suite, ...) MANX_SPLIT_TEST(MANX_RECORD_TEST, manx_##suite, _0dot_##__VA_ARGS__)
#define MANX_MANUAL_TEST(suite, ...) \
  MANX_SPLIT_TEST(MANX_RECORD_MANUAL_TEST, manx_##suite, _0dot_##__VA_ARGS__)
#define MANX_TEST_WITH(suite, ...) MANX_SPLIT_WITH(MANX_RECORD_TEST_WITH, manx_##suite, _0dot_##__VA_ARGS__)
#define MANX_STEP(suite, ...) MANX_SPLIT_WITH(MANX_RECORD_STEP, manx_##suite, _0dot_##__VA_ARGS__)
#define MANX_CASE(suite, name, ...) MANX_DEFINE_CASE(manx_##suite, _0dot_##name, #__VA_ARGS__, __VA_ARGS__)
#define MANX_SETUP(suite) MANX_DEFINE_FIXTURE(MANX_RECORD_SETUP, manx_0setup_##suite, #suite)
#define MANX_TEARDOWN(suite) MANX_DEFINE_FIXTURE(MANX_RECORD_TEARDOWN, manx_0teardown_##suite, #suite)

#ifdef MANX_NO_SHORT_NAMES
#define MANX_GUARD_SHORT_NAMES
#else
#include <manx/detail/short_names.h>
#endif

#endif
