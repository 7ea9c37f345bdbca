#include "session/stragglers.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstdint>
#include <utility>

#include "support/text.hpp"

namespace manx {
namespace {

std::optional<Address> expected_site(const Attempt& attempt) {
  return attempt.expectation ? std::optional(attempt.expectation->site) : std::nullopt;
}

// The host judges it by the limits or the golden file of the test that is running.
bool is_judged_by_host(uint8_t frame_type, ManxCheck check) {
  return frame_type == MANX_FRAME_NOTED &&
         (check == MANX_IS_MEASURE || check == MANX_IS_BENCH || check == MANX_IS_GOLDEN);
}

bool is_same_crash(const Crash& a, const Crash& b) {
  return a.cause == b.cause &&
         std::ranges::equal(a.backtrace, b.backtrace, {}, &StackFrame::function, &StackFrame::function);
}

}  // namespace

void Stragglers::on_new_process() {
  jobs_.clear();
  ends_of_jobs_.resize(1);
  concluded_calls_ = 0;
  origin_.reset();
}

void Stragglers::on_call_ended(std::string_view job) { ends_of_jobs_.push_back(jobs_.append(job).size()); }

void Stragglers::on_concluded() {
  concluded_calls_ = ends_of_jobs_.size() - 1;
  report_held();
}

Stragglers::Claim Stragglers::claim_event(uint8_t frame_type, const CheckEvent& event, Attempt& running) {
  if (event.check == MANX_IS_ORIGIN && event.values.size() >= 2) {
    // A message that a fault cut short has left its values in front.
    const auto values = event.values.end() - 2;
    origin_ = {load<uint32_t>(values[0].bytes), load<uint8_t>(values[1].bytes) != 0};
    return Claim::taken;
  }
  if (frame_type != MANX_FRAME_FAILED && !is_judged_by_host(frame_type, event.check)) {
    // A rerun cannot pass over a statement in one process alone.
    const bool child_expects_fault = frame_type == MANX_FRAME_EXPECTING && origin_ && origin_->is_child;
    if (child_expects_fault) running.rerun_trouble = Attempt::RerunTrouble::in_child;
    origin_.reset();
    return child_expects_fault ? Claim::taken : Claim::none;
  }
  if (held_ && !held_->attempt.failures.empty() && held_->attempt.failures[0].site == event.site)
    held_.reset();
  return origin_ ? hold({.ending = Attempt::Ending::proved, .failures = {event}, .failure_count = 1}, running)
                 : Claim::none;
}

Stragglers::Claim Stragglers::claim_crash(Crash& crash, const Attempt& running) {
  if (origin_ && origin_->is_child)
    crash.cause = "a child process crashed, and no test took its status: " + crash.cause;
  // The cause is not enough: a test may expect of its own call the very assert that a straggler failed.
  if (held_ && is_same_crash(held_->attempt.crash, crash) && held_->expected_site == expected_site(running))
    held_.reset();
  return origin_
             ? hold({.ending = Attempt::Ending::crashed, .output = running.output, .crash = crash}, running)
             : Claim::none;
}

Stragglers::Claim Stragglers::hold(Attempt attempt, const Attempt& running) {
  const Origin origin = *std::exchange(origin_, std::nullopt);
  if (origin.call == 0 || origin.call > concluded_calls_) return Claim::none;
  report_held();
  const size_t start = ends_of_jobs_[origin.call - 1];
  held_ = {fmt::format("({} of {})", origin.is_child ? "child" : "thread",
                       jobs_.substr(start, ends_of_jobs_[origin.call] - start)),
           std::move(attempt), expected_site(running)};
  return Claim::held;
}

void Stragglers::report_held() {
  if (!held_) return;
  schedule_.conclude_outside_tests(intern(held_->name), held_->attempt);
  held_.reset();
}

}  // namespace manx
