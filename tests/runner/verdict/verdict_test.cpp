#include "verdict/verdict.hpp"

#include <manx/test.h>

namespace {

using Ending = manx::Attempt::Ending;

std::string_view verdict_name(const manx::Attempt& attempt) { return name_of(manx::verdict_of(attempt)); }

manx::Result judged(const manx::Attempt& attempt) {
  manx::Result result{.attempts = 1};
  manx::judge(attempt, result);
  if (blames_test(result.verdict)) result.failures.push_back({.message = "its own"});
  return result;
}

}  // namespace

TEST(verdict, is_a_pass_only_with_the_end_frame_and_nothing_else) {
  CHECK_EQ(verdict_name({.ending = Ending::proved}), "pass");
  CHECK_EQ(verdict_name({}), "error");
  CHECK_EQ(verdict_name({.ending = Ending::crashed}), "fault");
  CHECK_EQ(verdict_name({.ending = Ending::timed_out}), "timeout");
  CHECK_EQ(verdict_name({.ending = Ending::proved, .rerun_trouble = manx::Attempt::RerunTrouble::diverged}),
           "fail");
  CHECK_EQ(verdict_name({.ending = Ending::proved, .operator_abort = manx::OperatorAbort()}), "not-run");
}

TEST(verdict, keeps_a_failure_through_a_skip_and_a_lost_link) {
  CHECK_EQ(verdict_name({.ending = Ending::proved, .skip = manx::CheckEvent()}), "skip");
  CHECK_EQ(verdict_name({.ending = Ending::proved, .failure_count = 1, .skip = manx::CheckEvent()}), "fail");
  CHECK_EQ(verdict_name({.failure_count = 1}), "fail");
}

TEST(verdict, accepts_only_the_kind_of_crash_that_was_expected) {
  const auto crashed = [](ManxCheck check, manx::Crash::Kind kind) {
    return verdict_name(
        {.ending = Ending::crashed, .expectation = manx::CheckEvent{.check = check}, .crash = {kind}});
  };
  CHECK_EQ(crashed(MANX_IS_FAULTS, manx::Crash::Kind::fault), "pass");
  CHECK_EQ(crashed(MANX_IS_FAULTS, manx::Crash::Kind::reset), "fault");
  CHECK_EQ(crashed(MANX_IS_FAULTS, manx::Crash::Kind::overwritten), "fault");
  CHECK_EQ(crashed(MANX_IS_RESETS, manx::Crash::Kind::fault), "fault");
}

TEST(verdict, of_the_host_fails_a_skip_and_leaves_a_crash_last) {
  manx::Result skip = judged({.ending = Ending::proved, .skip = manx::CheckEvent()});
  manx::add_failure(skip, {});
  CHECK_EQ(skip.verdict, manx::Verdict::fail);
  manx::Result crash = judged({.ending = Ending::crashed});
  manx::add_failure(crash, {});
  manx::mark_inconclusive(crash, "doubt");
  CHECK_EQ(crash.verdict, manx::Verdict::fault);
  CHECK_EQ(crash.failures.back().message, "its own");
}

TEST(verdict, of_two_attempts_is_never_better_than_either) {
  const manx::Attempt attempts[] = {
      {.ending = Ending::proved}, {}, {.failure_count = 1}, {.ending = Ending::timed_out}};
  for (const manx::Attempt& first : attempts) {
    for (const manx::Attempt& second : attempts) {
      manx::Result both = judged(first);
      manx::combine(both, judged(second));
      CHECK_EQ(both.attempts, 2);
      CHECK_EQ(both.verdict == manx::Verdict::pass, &first == attempts && &second == attempts);
      CHECK_EQ(blames_test(both.verdict), &first >= attempts + 2 || &second >= attempts + 2);
    }
  }
}
