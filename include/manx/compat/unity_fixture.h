/* unity_fixture.h: Unity's fixture add-on. Its tests are named group.name. */
#ifndef UNITY_FIXTURE_H_
#define UNITY_FIXTURE_H_
#pragma GCC system_header
#include <manx/compat/unity.h>
#ifndef UNITY_FIXTURE_NO_EXTRAS
#include <manx/compat/unity_memory.h>
#endif

MANX_BEGIN_C
int UnityMain(int count, const char* words[], void (*run_all)(void));
void manx_unity_run_fixture(UnityTestFunction setup, UnityTestFunction test, UnityTestFunction teardown,
                            const char* name);
void manx_unity_set_pointer(void** pointer, void* value);
MANX_END_C

// Repeating a declaration takes the semicolon.
#define TEST_GROUP(group)          \
  void TEST_##group##_SETUP(void); \
  void TEST_##group##_TEAR_DOWN(void)
#define TEST_SETUP(group) void TEST_##group##_SETUP(void)
#define TEST_TEAR_DOWN(group) void TEST_##group##_TEAR_DOWN(void)

#define TEST(group, name)                                                                            \
  void TEST_##group##_##name##_(void);                                                               \
  void TEST_##group##_##name##_run(void);                                                            \
  void TEST_##group##_##name##_run(void) {                                                           \
    manx_unity_run_fixture(TEST_##group##_SETUP, TEST_##group##_##name##_, TEST_##group##_TEAR_DOWN, \
                           #group "." #name);                                                        \
  }                                                                                                  \
  void TEST_##group##_##name##_(void)

#define IGNORE_TEST(group, name)                                                           \
  void TEST_##group##_##name##_(void);                                                     \
  void TEST_##group##_##name##_run(void);                                                  \
  static void TEST_##group##_##name##_ignore(void) { TEST_IGNORE_MESSAGE("IGNORE_TEST"); } \
  void TEST_##group##_##name##_run(void) {                                                 \
    manx_unity_run_fixture(0, TEST_##group##_##name##_ignore, 0, #group "." #name);        \
  }                                                                                        \
  void TEST_##group##_##name##_(void)

#define RUN_TEST_CASE(group, name)                     \
  {                                                    \
    void TEST_##group##_##name##_run(void);            \
    MANX_U_NOTE_RUN("\"" #group "." #name "\"", 0, 0); \
    TEST_##group##_##name##_run();                     \
  }
#define TEST_GROUP_RUNNER(group)          \
  void TEST_##group##_GROUP_RUNNER(void); \
  void TEST_##group##_GROUP_RUNNER(void)
#define RUN_TEST_GROUP(group)               \
  {                                         \
    void TEST_##group##_GROUP_RUNNER(void); \
    TEST_##group##_GROUP_RUNNER();          \
  }

// The pointer gets its old value back after the test.
#define UT_PTR_SET(pointer, value) manx_unity_set_pointer((void**)&(pointer), (void*)(value))

#ifndef UNITY_EXCLUDE_CPPUTEST_ASSERTS
#define TEST_ASSERT_POINTERS_EQUAL(expected, actual) TEST_ASSERT_EQUAL_PTR(expected, actual)
#define TEST_ASSERT_BYTES_EQUAL(expected, actual) TEST_ASSERT_EQUAL_HEX8(expected, actual)
#define FAIL(message) TEST_FAIL_MESSAGE(message)
#define CHECK(condition) TEST_ASSERT_TRUE(condition)
#define LONGS_EQUAL(expected, actual) TEST_ASSERT_EQUAL_INT(expected, actual)
#define STRCMP_EQUAL(expected, actual) TEST_ASSERT_EQUAL_STRING(expected, actual)
#define DOUBLES_EQUAL(expected, actual, delta) TEST_ASSERT_DOUBLE_WITHIN(delta, expected, actual)
#endif

#endif
