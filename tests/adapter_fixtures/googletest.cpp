// Each way for GoogleTest to judge a test. The image has no main of its own.
#include <gmock/gmock.h>

#include <cassert>
#include <csignal>
#include <cstdio>
#include <cstdlib>

struct Bus {
  MOCK_METHOD(void, write, (int));
};

static void give_up() {
  fputs("queue is full\n", stderr);
  abort();
}

TEST(Plain, pass_check) { EXPECT_EQ(2, 2); }
TEST(Plain, fail_twice) {
  EXPECT_EQ(2, 3) << "first";  // reports: Expected equality | first
  ASSERT_TRUE(false);          // reports: Value of: false
}
TEST(Plain, skip_itself) { GTEST_SKIP() << "no sensor"; }  // prints: no sensor
TEST(DISABLED_Plain, skip_disabled) { FAIL(); }            // prints: disabled
TEST(Plain, fault_in_body) {                               // trace: TestBody
  __builtin_trap();                                        // reports: instruction
}
TEST(Plain, fail_missing_call) {
  Bus bus;
  EXPECT_CALL(bus, write(1));  // reports: never called
}

TEST(Death, pass_twice) {
  GTEST_FLAG_SET(death_test_style, "threadsafe");
  EXPECT_DEATH(give_up(), "queue is (full|empty)");
  ASSERT_DEATH(assert(rand() < 0), "rand.. < 0");
}
TEST(Death, fail_survives) {
  ASSERT_DEATH((void)rand(), "") << "why";  // reports: failed to die | why
  abort();
}
TEST(Death, fail_other_words) {
  puts("overflow");
  EXPECT_DEATH(give_up(), "overflow");  // reports: not with expected error | queue is full
}

TEST(Death, fail_exit_with_success) {
  EXPECT_DEATH(exit(0), "");  // reports: status 0
}
TEST(Death, pass_predicates_and_matchers) {
  EXPECT_EXIT(exit(0), testing::ExitedWithCode(0), "");
  EXPECT_DEATH(give_up(), testing::HasSubstr("is full"));
  ASSERT_EXIT(give_up(), testing::KilledBySignal(SIGABRT), testing::Eq("queue is full\n"));
  EXPECT_EXIT(__builtin_trap(), testing::KilledBySignal(SIGILL), "");
}
TEST(Death, fail_predicates_and_matchers) {
  EXPECT_EXIT(exit(3), testing::ExitedWithCode(2), "");       // reports: exit code | exit status 3
  EXPECT_EXIT((void)rand(), testing::ExitedWithCode(2), "");  // reports: failed to die
  EXPECT_DEATH(give_up(), testing::HasSubstr("empty"));       // reports: has substring | queue is full
  EXPECT_EXIT(exit(2), testing::ExitedWithCode(2), "");
  ASSERT_EXIT(abort(), testing::KilledBySignal(SIGSEGV), "");  // reports: by signal 6
  abort();
}

struct Shared : testing::Test {
  static void SetUpTestSuite() { ++set_ups; }
  static void TearDownTestSuite() { ADD_FAILURE(); }  // reports: in TearDownTestSuite
  static inline int set_ups;
};
TEST_F(Shared, pass_first) { EXPECT_EQ(set_ups, 1); }
TEST_F(Shared, fail_as_the_last) { EXPECT_EQ(set_ups, 1); }

struct Broken : testing::Test {
  static void SetUpTestSuite() { FAIL(); }  // reports: in SetUpTestSuite
};
TEST_F(Broken, fail_as_the_first) {}
TEST_F(Broken, skip_second) {}  // prints: SetUpTestSuite failed

struct Sizes : testing::TestWithParam<int> {};
TEST_P(Sizes, pass_positive) { EXPECT_GT(GetParam(), 0); }
INSTANTIATE_TEST_SUITE_P(Small, Sizes, testing::Values(1, 2));
