// gtest-death-test.h: death tests for a board, where GoogleTest has none.
//
// The statement stops the target itself. The runner matches the pattern, restarts the target, and runs the
// test again with that statement passed over, as for CHECK_FAULTS. A predicate or a matcher is applied then.
#pragma once
#pragma GCC system_header
#include_next <gtest/gtest-death-test.h>
#include <gtest/gtest-matchers.h>
#include <manx/detail/death_tests.h>
#include <manx/detail/expected_faults.h>

#include <string>
#include <utility>

namespace testing {

class ExitedWithCode {
 public:
  explicit ExitedWithCode(int code) : code_(code) {}
  bool operator()(int status) const { return (status & 0xff) == 0 && status >> 8 == code_; }

 private:
  int code_;
};

class KilledBySignal {
 public:
  explicit KilledBySignal(int signal) : signal_(signal) {}
  bool operator()(int status) const;

 private:
  int signal_;
};

}  // namespace testing

namespace manx {
namespace adapter {

extern bool passes_over_deaths;

struct DeathOutput {
  std::string pattern;
  bool has_matcher;
  testing::Matcher<const std::string&> matcher;
};

inline DeathOutput death_output(const char* pattern) { return {pattern, false, {}}; }
inline DeathOutput death_output(const std::string& pattern) { return {pattern, false, {}}; }
inline DeathOutput death_output(testing::Matcher<const std::string&> matcher) {
  return {"", true, std::move(matcher)};
}

inline bool is_any_status(int /*status*/) { return true; }

class DeathTest {
 public:
  DeathTest(const char* statement, DeathOutput output, bool has_predicate)
      : statement_(statement),
        output_(std::move(output)),
        judged_parts_(static_cast<uint8_t>((has_predicate ? MANX_DEATH_JUDGES_STATUS : 0) |
                                           (output_.has_matcher ? MANX_DEATH_JUDGES_TEXT : 0))) {}
  DeathTest(const DeathTest&) = delete;

  // The library has reported a statement that came to its end. One that returned or threw fails here.
  ~DeathTest() {
    if (has_survived_) {
      manx_noted(nullptr, MANX_IS_EXPECTED_OUTPUT, manx_begin());
    } else {
      manx_expect_end(&expectation);
    }
  }

  bool is_first_round() { return rounds_++ == 0 && !passes_over_deaths; }
  void announce() const;

  // After the statement has run or been passed over. Returns whether there is a death to judge.
  bool recall_death();
  int status() const { return death_.status; }
  void judge(bool has_expected_status);

  // Empty if there is none.
  const std::string& failure() const { return failure_; }

  ManxExpectation expectation = {MANX_IS_FAULTS, false};

 private:
  bool fail(const std::string& result);

  const char* statement_;
  DeathOutput output_;
  uint8_t judged_parts_;
  int rounds_ = 0;
  bool has_survived_ = false;
  ManxDeath death_ = {};
  std::string text_;
  std::string failure_;
};

}  // namespace adapter
}  // namespace manx

#define MANX_DEATH_TEST(statement, has_predicate, predicate, output, fail)                          \
  GTEST_AMBIGUOUS_ELSE_BLOCKER_                                                                     \
  for (::manx::adapter::DeathTest manx_death(#statement, ::manx::adapter::death_output(output),     \
                                             has_predicate);                                        \
       manx_death.is_first_round();)                                                                \
    if (__extension__({                                                                             \
          __asm__(MANX_HOOK_ENTRY("pass_over"));                                                    \
          const bool manx_runs = manx_expect(&manx_death.expectation, __builtin_return_address(0)); \
          MANX_SITE("");                                                                            \
          if (manx_runs) {                                                                          \
            manx_death.announce();                                                                  \
            statement;                                                                              \
          }                                                                                         \
          if (manx_death.recall_death()) manx_death.judge(predicate(manx_death.status()));          \
          manx_death.failure().empty();                                                             \
        })) {                                                                                       \
    } else                                                                                          \
      fail(manx_death.failure().c_str())

#define EXPECT_EXIT(statement, predicate, output) \
  MANX_DEATH_TEST(statement, true, predicate, output, GTEST_NONFATAL_FAILURE_)
#define ASSERT_EXIT(statement, predicate, output) \
  MANX_DEATH_TEST(statement, true, predicate, output, GTEST_FATAL_FAILURE_)
#define EXPECT_DEATH(statement, output) \
  MANX_DEATH_TEST(statement, false, ::manx::adapter::is_any_status, output, GTEST_NONFATAL_FAILURE_)
#define ASSERT_DEATH(statement, output) \
  MANX_DEATH_TEST(statement, false, ::manx::adapter::is_any_status, output, GTEST_FATAL_FAILURE_)

#undef EXPECT_DEATH_IF_SUPPORTED
#undef ASSERT_DEATH_IF_SUPPORTED
#define EXPECT_DEATH_IF_SUPPORTED EXPECT_DEATH
#define ASSERT_DEATH_IF_SUPPORTED ASSERT_DEATH

#ifdef NDEBUG
#define EXPECT_DEBUG_DEATH(statement, pattern) \
  do {                                         \
    statement;                                 \
  } while (false)
#define ASSERT_DEBUG_DEATH EXPECT_DEBUG_DEATH
#else
#define EXPECT_DEBUG_DEATH EXPECT_DEATH
#define ASSERT_DEBUG_DEATH ASSERT_DEATH
#endif
