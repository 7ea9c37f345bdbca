#include "session/reruns.hpp"

#include <manx/detail/death_tests.h>

#include <algorithm>
#include <iterator>
#include <string_view>

#include "verdict/expected_output.hpp"
#include "wire/crc.hpp"

namespace manx {
namespace {

std::string_view first_value(const CheckEvent& event) {
  return event.values.empty() ? std::string_view() : event.values.front().bytes;
}

bool is_coverage(const CheckEvent& report) { return report.check == MANX_IS_COVERAGE; }

uint16_t wait_status(const Crash& crash) {
  if (crash.exit_status) return static_cast<uint16_t>((*crash.exit_status & 0xff) << 8);
  return static_cast<uint16_t>(crash.signal != 0 ? crash.signal : int{MANX_DEATH_BY_FAULT});
}

}  // namespace

std::string Reruns::pass_over_arguments() const {
  if (wanted_.statements == 0) return "";
  std::string deaths;
  size_t room = MANX_DEATH_TEXT_BYTES;
  for (const ExpectedFault& fault : earlier_.expected_faults) {
    if (!fault.leaves_to_target(MANX_DEATH_JUDGES_STATUS | MANX_DEATH_JUDGES_TEXT)) continue;
    const size_t size = fault.leaves_to_target(MANX_DEATH_JUDGES_TEXT) ? fault.last_words.size() : 0;
    const bool fits = size <= room;
    deaths += bytes_of(ManxDeath{static_cast<uint16_t>(wanted_.statements - fault.statement),
                                 wait_status(fault.crash),
                                 fits ? static_cast<uint16_t>(size) : uint16_t{MANX_DEATH_TEXT_IS_LOST}});
    if (!fits) continue;
    deaths.append(fault.last_words, 0, size);
    room -= size;
  }
  return std::string(bytes_of(wanted_.statements)).append(bytes_of(static_cast<uint32_t>(deaths.size()))) +
         deaths;
}

void Reruns::begin_run() {
  present_ = {};
  is_replaying_ = wanted_.statements != 0;
}

void Reruns::enter_statement(const CheckEvent& expectation) {
  ++present_.statements;
  present_.places_crc = crc_of(present_.places_crc, first_value(expectation));
}

void Reruns::follow(const CheckEvent& event) {
  uint32_t& crc = present_.events_crc;
  crc = crc_of(crc_of(crc, bytes_of(event.site)), bytes_of(event.check));
  // These start with a name or a question, which tells apart those of one site.
  constexpr ManxCheck named[] = {MANX_IS_MEASURE, MANX_IS_GOLDEN, MANX_IS_PROMPT, MANX_IS_CONFIRM,
                                 MANX_IS_ASK_NUMBER};
  if (std::ranges::count(named, event.check) != 0) crc = crc_of(crc, first_value(event));
}

void Reruns::keep_answer(const Reply& reply) { present_.answers.emplace_back(present_.events_crc, reply); }

Reply Reruns::repeat_answer() {
  const size_t index = present_.answers.size();
  if (index >= wanted_.answers.size() || wanted_.answers[index].first != present_.events_crc)
    return {.operator_abort = OperatorAbort()};
  return present_.answers.emplace_back(wanted_.answers[index]).second;
}

void Reruns::end_replay(Attempt& run) {
  is_replaying_ = false;
  const std::vector<CheckEvent> repeated = std::exchange(run.failures, earlier_.failures);
  run.failure_count = earlier_.failure_count;
  for (const CheckEvent& failure : repeated) {
    if (std::ranges::count(earlier_.failures, failure.site, &CheckEvent::site) == 0) run.add_failure(failure);
  }
  run.dialogue = earlier_.dialogue;
  run.operator_abort = earlier_.operator_abort;
  run.output = {};
  std::erase_if(run.reports, [](const CheckEvent& report) { return !is_coverage(report); });
  run.report_bytes = earlier_.report_bytes;
}

void Reruns::catch_up(Attempt& run, const CheckEvent& passed_over) {
  if (!is_replaying_ || load<uint32_t>(first_value(passed_over)) != wanted_.places_crc ||
      present_.events_crc != wanted_.events_crc) {
    run.rerun_trouble = Attempt::RerunTrouble::diverged;
  }
  if (!is_replaying_) return;
  end_replay(run);
  present_ = wanted_;
}

bool Reruns::take_crashed(Attempt& run) {
  if (is_replaying_) return false;
  std::vector<ExpectedFault>& faults = earlier_.expected_faults;
  const std::string words = last_words(run.output.text().erase(0, run.output_before_statement), run.crash);
  if (!faults.emplace_back(ExpectedFault{*run.expectation, run.crash, words, present_.statements})
           .satisfies_check()) {
    CheckEvent failure = *run.expectation;
    failure.values = {{MANX_KIND_UNSIGNED, std::string(bytes_of(uint64_t{faults.size() - 1}))}};
    run.add_failure(std::move(failure));
  }
  const auto is_owed_call = [](const CheckEvent& report) { return report.check == MANX_IS_OWED_CALL; };
  const auto owed = std::find_if(run.reports.rbegin(), run.reports.rend(), is_owed_call);
  if (owed != run.reports.rend() && !owed->values.empty()) run.add_failure(*owed);
  if (faults.size() > Attempt::max_expected_faults) run.rerun_trouble = Attempt::RerunTrouble::too_many;
  if (run.rerun_trouble != Attempt::RerunTrouble::none) return false;

  wanted_ = present_;
  earlier_.failures = run.failures;
  earlier_.failure_count = run.failure_count;
  earlier_.dialogue = run.dialogue;
  earlier_.operator_abort = run.operator_abort;
  earlier_.report_bytes = run.report_bytes;
  earlier_.output.append(run.output);
  // Coverage is counted for each run by itself.
  std::ranges::remove_copy_if(run.reports, std::back_inserter(earlier_.reports), is_coverage);
  return true;
}

Capture Reruns::whole_output(const Attempt& run) const {
  Capture output = earlier_.output;
  output.append(run.output);
  return output;
}

void Reruns::complete(Attempt& run, bool is_continued) {
  if (is_replaying_) {
    // Silence may yet turn out to be the link's.
    if (run.ending == Attempt::Ending::proved || run.ending == Attempt::Ending::crashed)
      run.rerun_trouble = Attempt::RerunTrouble::diverged;
    end_replay(run);
  }
  if (!is_continued) present_ = {};
  if (earlier_.expected_faults.empty()) return;
  run.output = whole_output(run);
  std::ranges::move(run.reports, std::back_inserter(earlier_.reports));
  run.reports = std::move(earlier_.reports);
  run.expected_faults = std::move(earlier_.expected_faults);
  earlier_ = {};
  wanted_ = {};
}

}  // namespace manx
