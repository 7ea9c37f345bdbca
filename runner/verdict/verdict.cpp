#include "verdict/verdict.hpp"

#include <algorithm>
#include <iterator>
#include <utility>

#include "support/text.hpp"

namespace manx {
namespace {

void overrule(Result& result, Verdict verdict, std::string reason) {
  result.verdict = verdict;
  result.reason = std::move(reason);
  result.failures.clear();
  result.backtrace.clear();
}

template <class Item>
std::vector<Item> joined(std::vector<Item> first, const std::vector<Item>& second) {
  first.insert(first.end(), second.begin(), second.end());
  return first;
}

// What one role does wrong mostly makes the other time out. Trouble with either board, or a skip, explains
// the other's failure, so it blames no test.
int weight_in_pair(Verdict verdict) {
  if (is_unproved(verdict)) return 4;
  if (verdict == Verdict::skip) return 3;
  return verdict == Verdict::pass ? 0 : verdict == Verdict::timeout ? 1 : 2;
}

}  // namespace

Verdict verdict_of(const Attempt& attempt) {
  const bool only_left = attempt.crash.kind == Crash::Kind::cannot_leave &&
                         (attempt.failure_count != 0 || attempt.skip || attempt.operator_abort);
  if (attempt.ending == Attempt::Ending::timed_out) return Verdict::timeout;
  if (attempt.ending == Attempt::Ending::crashed && !attempt.crashed_as_expected() && !only_left)
    return Verdict::fault;
  if (attempt.failure_count != 0 || attempt.report_bytes > Attempt::max_report_bytes ||
      attempt.rerun_trouble != Attempt::RerunTrouble::none)
    return Verdict::fail;
  if (attempt.ending == Attempt::Ending::unknown) return Verdict::error;
  if (attempt.operator_abort)
    return attempt.operator_abort->kind == OperatorAbort::Kind::skip ? Verdict::skip : Verdict::not_run;
  return attempt.skip ? Verdict::skip : Verdict::pass;
}

void judge(const Attempt& attempt, Result& result) {
  result.verdict = verdict_of(attempt);
  if (blames_test(result.verdict))
    result.step = attempt.failures.empty() ? attempt.step : attempt.failures[0].step;
  if (result.verdict == Verdict::skip && attempt.skip) result.step = attempt.skip->step;
}

void judge_answer(bool is_yes, Result& result) { result.verdict = is_yes ? Verdict::pass : Verdict::fail; }

void add_failure(Result& result, Failure failure, size_t step) {
  if (!blames_test(result.verdict)) {
    result.verdict = Verdict::fail;
    result.reason.clear();
    result.step = step;
  }
  if (result.failures.size() >= Attempt::max_failures) return;
  result.failures.insert(result.failures.end() - (is_crash(result.verdict) ? 1 : 0), std::move(failure));
}

void mark_inconclusive(Result& result, std::string_view reason) {
  if (result.verdict == Verdict::pass) mark_error(result, printable(reason));
}

void mark_error(Result& result, std::string reason) { overrule(result, Verdict::error, std::move(reason)); }
void mark_skipped(Result& result, std::string reason) { overrule(result, Verdict::skip, std::move(reason)); }
void mark_not_run(Result& result, std::string reason) {
  overrule(result, Verdict::not_run, std::move(reason));
}

void forbid_skip(Result& result) {
  if (result.verdict == Verdict::skip)
    mark_not_run(result, "skipped, which --no-skips forbids: " + result.reason);
}

void combine(Result& kept, Result later) {
  const unsigned attempts = kept.attempts + later.attempts;
  const double seconds = kept.seconds + later.seconds;
  std::vector<Exchange> dialogue = joined(std::move(kept.dialogue), later.dialogue);
  std::vector<Measurement> measurements = joined(std::move(kept.measurements), later.measurements);
  if (severity(later.verdict) > severity(kept.verdict)) kept = std::move(later);
  kept.attempts = attempts;
  kept.seconds = seconds;
  kept.dialogue = std::move(dialogue);
  kept.measurements = std::move(measurements);
}

void mark_flaky(Result& result, std::string reason) {
  result.verdict = Verdict::flaky;
  result.reason = std::move(reason);
}

Result start_pair(Result result) {
  result.verdict = Verdict::pass;
  return result;
}

void combine_in_pair(Result& pair, Result step, const std::string& role) {
  if (weight_in_pair(step.verdict) > weight_in_pair(pair.verdict)) {
    pair.verdict = step.verdict;
    pair.reason = step.reason.empty() ? "" : role + step.reason;
    pair.backtrace = step.backtrace;
  }
  for (Failure& failure : step.failures) failure.message.insert(0, role);
  const bool is_cause = step.verdict != Verdict::timeout;
  pair.failures.insert(is_cause ? pair.failures.begin() : pair.failures.end(), step.failures.begin(),
                       step.failures.end());
  if (!blames_test(pair.verdict)) pair.failures.clear();
  for (Measurement& figure : step.measurements) figure.name.insert(0, role);
  pair.measurements = joined(std::move(pair.measurements), step.measurements);
  pair.output += indent(step.output, role);
}

}  // namespace manx
