#include "events/event_stream.hpp"

#include "tests/support/command.hpp"

using namespace manx;
using enum Verdict;

namespace {

int exit_code(std::initializer_list<Verdict> verdicts, bool rig_failed = false, bool interrupted = false) {
  EventStream events;
  for (const Verdict verdict : verdicts) events.result({.verdict = verdict});
  if (rig_failed) events.problem({});
  return events.finish(0, interrupted, false);
}

}  // namespace

TEST(event_stream, gives_the_first_exit_code_that_applies) {
  CHECK_EQ(exit_code({pass, skip}), 0);
  for (const Verdict verdict : {fail, fault, timeout, flaky})
    CHECK_EQ(exit_code({pass, verdict, error}, true), 1);
  CHECK_EQ(exit_code({pass, error}), 3);
  CHECK_EQ(exit_code({pass, not_run}), 3);
  CHECK_EQ(exit_code({pass}, true), 3);
  CHECK_EQ(exit_code({}), 4);
  CHECK_EQ(exit_code({skip}), 4);
  CHECK_EQ(exit_code({fail}, true, true), 130);
}
