#include <stdlib.h>

#include "unity.h"
TEST_INCLUDE_PATH("extra")
TEST_SOURCE_FILE("headerless.c")
#include "elsewhere.h"
#include "mock_bus.h"
#include "poller.h"

#include "shared_steps.c"

int headerless(void);

TEST_CASE(2)
void test_pass_a_row(int value) { TEST_ASSERT_EQUAL(2, value); }

void test_pass_a_source_file_and_a_folder(void) { TEST_ASSERT_EQUAL(10, headerless() + ELSEWHERE); }
void test_pass_a_define_of_its_own(void) { TEST_ASSERT_EQUAL_STRING("it's on", GREETING); }
void test_pass_a_module_has_its_short_path(void) { TEST_ASSERT_EQUAL_STRING("src/poller.c", poll_file()); }

void test_pass_a_module_calls_the_mock_of_an_inline_function(void) {
  bus_is_idle_ExpectAndReturn(5);
  TEST_ASSERT_EQUAL(5, poll_bus());
}

void test_pass_the_folder_and_the_environment(void) {
#ifdef __linux__
  FILE* file = fopen("project.yml", "r");
  TEST_ASSERT_NOT_NULL(file);
  fclose(file);
  TEST_ASSERT_EQUAL_STRING("red", getenv("COLOUR"));
#endif
}
