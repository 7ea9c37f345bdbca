// gtest-death-test.h: death tests for a board, where GoogleTest has none.
//
// The statement stops the target itself. The runner matches the pattern, restarts the target, and runs the
// test again with that statement passed over, as for CHECK_FAULTS.
#pragma once
#pragma GCC system_header
#include_next <gtest/gtest-death-test.h>
#include <manx/detail/expected_faults.h>

#include <string>

namespace manx {
namespace adapter {

extern bool passes_over_deaths;

class DeathTest {
 public:
  DeathTest(const char* statement, std::string pattern)
      : statement_(statement), pattern_(std::move(pattern)) {}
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

  void announce() const {
    const uintptr_t begun = manx_begin();
    manx_send_value(MANX_KIND_TEXT, pattern_.data(), pattern_.size());
    manx_send_string(MANX_KIND_TEXT, statement_);
    manx_noted(nullptr, MANX_IS_EXPECTED_OUTPUT, begun);
  }

  bool has_died() {
    has_survived_ = expectation.runs;
    return !has_survived_;
  }

  ManxExpectation expectation = {MANX_IS_FAULTS, false};

 private:
  const char* statement_;
  std::string pattern_;
  int rounds_ = 0;
  bool has_survived_ = false;
};

}  // namespace adapter
}  // namespace manx

#define MANX_DEATH_TEST(statement, pattern, fail)                                                   \
  GTEST_AMBIGUOUS_ELSE_BLOCKER_                                                                     \
  for (::manx::adapter::DeathTest manx_death(#statement, pattern); manx_death.is_first_round();)    \
    if (__extension__({                                                                             \
          __asm__(MANX_HOOK_ENTRY("pass_over"));                                                    \
          const bool manx_runs = manx_expect(&manx_death.expectation, __builtin_return_address(0)); \
          MANX_SITE("");                                                                            \
          if (manx_runs) {                                                                          \
            manx_death.announce();                                                                  \
            statement;                                                                              \
          }                                                                                         \
          manx_death.has_died();                                                                    \
        })) {                                                                                       \
    } else                                                                                          \
      fail("Death test: " #statement "\n    Result: failed to die.")

#define EXPECT_DEATH(statement, pattern) MANX_DEATH_TEST(statement, pattern, GTEST_NONFATAL_FAILURE_)
#define ASSERT_DEATH(statement, pattern) MANX_DEATH_TEST(statement, pattern, GTEST_FATAL_FAILURE_)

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
