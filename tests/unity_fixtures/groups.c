// The fixture and memory add-ons.
#include "unity_fixture.h"

// clang-format off
static int real;
static int fake;
static int* device = &real;

TEST_GROUP(heap);
TEST_SETUP(heap) { UnityMalloc_StartTest(); }
TEST_TEAR_DOWN(heap) { UnityMalloc_EndTest(); }  // reports: leaks memory

TEST(heap, pass_setting_a_pointer) { UT_PTR_SET(device, &fake); CHECK(device == &fake); }
TEST(heap, pass_with_it_put_back) { TEST_ASSERT_POINTERS_EQUAL(&real, device); free(realloc(calloc(2, 2), 9)); }
TEST(heap, pass_running_out) { UnityMalloc_MakeMallocFailAfterCount(0); TEST_ASSERT_NULL(malloc(1)); }
TEST(heap, fail_leaking) { CHECK(malloc(1)); }
TEST(heap, fail_overrunning) { char* block = malloc(1); block[1] = 0; free(block); }  // reports: overrun
TEST(heap, fail_comparing) { LONGS_EQUAL(1, real); }  // reports: LONGS_EQUAL(1, real)
IGNORE_TEST(heap, skip_ignored) { FAIL("never"); }

TEST_GROUP_RUNNER(heap) {
  RUN_TEST_CASE(heap, pass_setting_a_pointer)
  RUN_TEST_CASE(heap, pass_with_it_put_back)
  RUN_TEST_CASE(heap, pass_running_out)
  RUN_TEST_CASE(heap, fail_leaking)
  RUN_TEST_CASE(heap, fail_overrunning)
  RUN_TEST_CASE(heap, fail_comparing)
  RUN_TEST_CASE(heap, skip_ignored)
}

static void run_all(void) { RUN_TEST_GROUP(heap) }
int main(int count, const char* words[]) { return UnityMain(count, words, run_all); }
