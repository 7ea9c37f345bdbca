#include "session/schedule.hpp"
#include "verdict/verdict.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <tuple>
#include <utility>

namespace manx {

Result Schedule::blank_result(const Job& job) {
  Result result{.test = job.name(),
                .suite = job.test->suite->name,
                .file = job.test->file,
                .line = job.test->line,
                .steps = job.steps.size(),
                .steps_crc = job.steps_crc};
  const auto add_tags = [&](const auto& tags) {
    for (const std::string_view tag : tags) {
      if (std::ranges::count(result.tags, tag.substr(1)) == 0) result.tags.push_back(tag.substr(1));
    }
  };
  add_tags(job.tags);
  if (job.test->options != nullptr) add_tags(job.test->options->tags);
  for (const Step& step : job.steps) {
    if (step.test->options != nullptr) add_tags(step.test->options->tags);
  }
  return result;
}

bool Schedule::has_next() {
  if (!repetition_.take_jobs) {
    end_ = plan_.size();
  } else if (next_ == end_) {
    std::tie(next_, end_) = repetition_.take_jobs();
  }
  return next_ < end_;
}

std::span<const Job> Schedule::upcoming() {
  while (has_next() && plan_[next_].skip != Job::Skip::no && !plan_[next_].source) {
    const Job& job = plan_[next_];
    Result result = blank_result(job);

    result.meant_for_board = job.skip != Job::Skip::other_board;
    mark_skipped(
        result,
        job.skip == Job::Skip::no_operator ? "it needs a person: run with --manual or --answers"
        : result.meant_for_board
            ? "it has no arguments to run with: add a CASE, a list entry or a table, or use --generate"
            : fmt::format("its on= option leaves out {}, and names only {}", board_,
                          fmt::join(job.test->options->boards, ", ")));
    finish(std::move(result));
  }
  std::span<const Job> rest = std::span(plan_).subspan(next_, end_ - next_);
  if (!rest.empty() && rest[0].source) rest = rest[0].source->jobs();
  const bool may_come_again = repetition_.repeat > 1 || repetition_.retries > 0;
  return (may_come_again || repetition_.must_stop != nullptr) && !rest.empty() ? rest.first(1) : rest;
}

void Schedule::count(Result& latest) {
  if (latest.verdict == Verdict::pass) ++passes_;
  if (blames_test(latest.verdict)) ++failures_;
  latest.attempts = 1;
}

void Schedule::merge(Result&& latest) {
  count(latest);
  merged_ ? combine(*merged_, std::move(latest)) : void(merged_ = std::move(latest));
}

void Schedule::conclude(const Attempt& attempt) {
  const Job& job = next_job();
  Result result = blank_result(job);
  result.seconds = to_seconds(attempt.time);
  judge_(job, attempt, result);
  was_discarded_ = result.verdict == Verdict::skip && attempt.skip && attempt.skip->check == MANX_IS_ASSUME;
  dialogue_.insert(dialogue_.end(), attempt.dialogue.begin(), attempt.dialogue.end());
  const auto operator_wants = [&](OperatorAbort::Kind kind) {
    return attempt.operator_abort && attempt.operator_abort->kind == kind;
  };
  // An attempt that the operator starts over counts only if it had already failed.
  if (operator_wants(OperatorAbort::Kind::repeat))
    return blames_test(result.verdict) ? merge(std::move(result)) : void();
  // Most jobs have one attempt, and a result is large to move.
  if (!merged_ && repetition_.repeat == 1 && repetition_.retries == 0) {
    count(result);
    finish(std::move(result));
  } else {
    const bool is_unknown = is_unproved(result.verdict) || attempt.operator_abort;
    merge(std::move(result));
    const bool repeats = merged_->attempts < repetition_.repeat;
    const bool retries =
        failures_ != 0 && passes_ == 0 && merged_->attempts < repetition_.repeat + repetition_.retries;
    if (is_unknown || (!repeats && !retries)) finish(*std::exchange(merged_, std::nullopt));
  }
  if (operator_wants(OperatorAbort::Kind::stop)) abandon(attempt.operator_abort->reason);
  if (const std::string_view reason = repetition_.reason_to_stop(); !reason.empty()) abandon(reason);
}

void Schedule::finish(Result&& result) {
  if (passes_ != 0 && failures_ != 0)
    mark_flaky(result, fmt::format("it passed {} of {} attempts", passes_, result.attempts));
  result.dialogue = std::exchange(dialogue_, {});
  passes_ = failures_ = 0;
  if (const Job& job = plan_[next_]; result.verdict == Verdict::skip && job.skip == Job::Skip::no &&
                                     std::ranges::count(job.tags, "@no-skips") != 0)
    mark_not_run(result, "skipped, which @no-skips forbids: " + result.reason);
  JobSource* source = plan_[next_].source.get();
  const bool was_discarded = std::exchange(was_discarded_, false) && result.verdict == Verdict::skip;
  const auto report = [&](Result& told) {
    if (repetition_.no_skips) forbid_skip(told);
    report_(told);
  };
  if (source == nullptr) {
    ++next_;
    return report(result);
  }
  std::optional<Result> told = source->take(std::move(result), was_discarded);
  if (source->jobs().empty()) ++next_;
  if (told) report(*told);
}

void Schedule::conclude_outside_tests(std::string_view name, const Attempt& attempt) {
  const Suite no_suite;
  const Test no_test{.name = name, .base_name = name, .suite = &no_suite};
  const Job job{.test = &no_test};
  Result result = blank_result(job);
  result.attempts = 1;
  judge_(job, attempt, result);
  report_(result);
}

void Schedule::abandon(std::string_view reason) {
  while (!upcoming().empty()) {
    Result result = blank_result(next_job());
    result.reason = reason;
    std::optional<Result> merged = std::exchange(merged_, std::nullopt);
    finish(std::move(failures_ != 0 ? *merged : result));
  }
}

}  // namespace manx
