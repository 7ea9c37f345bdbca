// session_stragglers.cpp: decides whose failure it is when a thread or child of an earlier test fails.
//
// It may be a leftover that the running test has nothing to do with, or a worker that serves it. So that test
// runs again in a fresh process. If the same happens there, it is that test's. If not, it is reported by
// itself.
#include <fmt/format.h>

#include <algorithm>
#include <cstdint>
#include <optional>
#include <utility>
#include "session/session.hpp"
#include "session/timing.hpp"

namespace manx {
namespace {

std::optional<Address> expected_site(const Attempt& attempt) {
  return attempt.expectation ? std::optional(attempt.expectation->site) : std::nullopt;
}

// The cause is not enough: a test may expect of its own call the very assert that a straggler failed.
bool is_repeated(const Stragglers::Finding& finding, const Crash& crash, std::optional<Address> expected) {
  const Crash& earlier = finding.attempt.crash;
  return earlier.cause == crash.cause && finding.expected_site == expected &&
         std::ranges::equal(earlier.backtrace, crash.backtrace, {}, &StackFrame::function,
                            &StackFrame::function);
}

}  // namespace

bool Session::on_straggler_event(uint8_t type, const CheckEvent& event) {
  if (event.check == MANX_IS_STRAGGLER_WAIT) {
    if (state_ == State::running) limit_.start(timing::boot_limit(options_.timeout));
    if (!event.values.empty() && job_ != nullptr) rig_.on_left_at_work(*job_);
    return true;
  }
  if (event.check == MANX_IS_ORIGIN && event.values.size() >= 2) {
    // A message that a fault cut short has left its values in front.
    const auto values = event.values.end() - 2;
    stragglers_.origin = {load<uint32_t>(values[0].bytes), load<uint8_t>(values[1].bytes) != 0};
    return true;
  }
  // A rerun cannot pass over a statement in one process alone.
  if (type == MANX_FRAME_EXPECTING && stragglers_.origin && stragglers_.origin->is_child) {
    attempt_.rerun_trouble = Attempt::RerunTrouble::in_child;
    stragglers_.origin.reset();
    return true;
  }
  if (type != MANX_FRAME_FAILED) {
    stragglers_.origin.reset();
    return false;
  }
  if (stragglers_.held && !stragglers_.held->attempt.failures.empty() &&
      stragglers_.held->attempt.failures[0].site == event.site) {
    stragglers_.held.reset();
  }
  return stragglers_.origin &&
         blame_straggler({.ending = Attempt::Ending::proved, .failures = {event}, .failure_count = 1});
}

bool Session::on_straggler_crash(Crash& crash) {
  if (stragglers_.origin && stragglers_.origin->is_child)
    crash.cause = "a child process crashed, and no test took its status: " + crash.cause;
  if (stragglers_.held && is_repeated(*stragglers_.held, crash, expected_site(attempt_)))
    stragglers_.held.reset();
  return state_ != State::greeting && stragglers_.origin &&
         blame_straggler({.ending = Attempt::Ending::crashed, .output = attempt_.output, .crash = crash});
}

bool Session::blame_straggler(Attempt attempt) {
  const Stragglers::Origin origin = *std::exchange(stragglers_.origin, std::nullopt);
  if (origin.call == 0 || origin.call > stragglers_.concluded_calls) return false;
  report_straggler();
  stragglers_.held = {fmt::format("({} of {})", origin.is_child ? "child" : "thread",
                                  stragglers_.jobs_of_calls[origin.call - 1]),
                      std::move(attempt), expected_site(attempt_)};
  if (state_ == State::exiting) {
    report_straggler();
    attempt_ = {};
    restart();
  } else {
    on_damage("a thread or child of an earlier test failed");
  }
  return true;
}

void Session::report_straggler() {
  if (const auto held = std::exchange(stragglers_.held, std::nullopt))
    schedule_.conclude_outside_tests(held->name, held->attempt);
}

}  // namespace manx
