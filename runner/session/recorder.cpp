#include "session/recorder.hpp"

#include "image/framework.hpp"

namespace manx {
namespace {

// Far more than a printer sends. The rest of such a message is dropped.
constexpr size_t max_values = 4096;
constexpr size_t max_value_bytes = 65536;

constexpr size_t max_announcements = 1'000'000;

bool is_expectation(ManxCheck check) {
  return check == MANX_IS_FAULTS || check == MANX_IS_RESETS || check == MANX_IS_ASSERTS;
}

// Whether a replay must send it again. Notes, like output, may vary with the time.
bool is_part_of_course(uint8_t frame_type, ManxCheck check) {
  if (frame_type != MANX_FRAME_NOTED) return frame_type != MANX_FRAME_EXPECTING;
  return check != MANX_IS_MESSAGE && check != MANX_IS_PASSED_OVER && check != MANX_IS_COVERAGE;
}

}  // namespace

void AttemptRecorder::add_value(const Frame& frame) {
  const auto kind = static_cast<ManxKind>(frame.type - MANX_FRAME_VALUE);
  if (kind != MANX_KIND_MORE && values_.size() < max_values) values_.push_back({kind, ""});
  if (!values_.empty() && values_.back().bytes.size() < max_value_bytes)
    values_.back().bytes += frame.payload;
}

void AttemptRecorder::add_event(uint8_t frame_type, CheckEvent event, const Job* job, Rig& rig) {
  const Framework* framework = job != nullptr ? job->test->framework : nullptr;
  const bool is_settled = (attempt.skip || attempt.failure_count != 0) && framework != nullptr &&
                          framework->stops_at_first_outcome();
  const bool is_miss = frame_type == MANX_FRAME_FAILED && is_expectation(event.check);
  if (!attempt.expectation && !is_miss && is_part_of_course(frame_type, event.check)) reruns.follow(event);
  if (frame_type == MANX_FRAME_SKIPPED) {
    attempt.expectation.reset();
    if (!is_settled) attempt.skip = std::move(event);
  } else if (frame_type == MANX_FRAME_EXPECTING) {
    miss_expectation();
    reruns.enter_statement(event);
    event.values.clear();
    attempt.expectation = std::move(event);
  } else if (is_miss) {
    // A statement that a SKIP or the operator ended, or that holds another, has been dealt with.
    miss_expectation();
  } else if (frame_type == MANX_FRAME_FAILED) {
    was_failure_ignored_ = is_settled;
    if (!is_settled) attempt.add_failure(std::move(event));
  } else {
    add_note(std::move(event), rig);
  }
}

void AttemptRecorder::add_note(CheckEvent note, Rig& rig) {
  if (note.check == MANX_IS_PASSED_OVER) {
    reruns.catch_up(attempt, note);
  } else if (note.check == MANX_IS_EXPECTED_OUTPUT) {
    attempt.output_before_statement = attempt.output.text().size();
    if (note.values.size() < 2) attempt.expectation.reset();
    if (attempt.expectation) attempt.expectation->annotation = std::move(note.values);
  } else if (note.check == MANX_IS_ANNOTATION) {
    const bool was_kept = !was_failure_ignored_ && attempt.failure_count == attempt.failures.size();
    if (was_kept && !attempt.failures.empty()) attempt.failures.back().annotation = std::move(note.values);
  } else if (note.check == MANX_IS_ANNOUNCEMENT) {
    if (attempt.announcements.size() < max_announcements) attempt.announcements.push_back(std::move(note));
  } else if (note.check == MANX_IS_MESSAGE) {
    attempt.output.append_line(rig.format_note(note));
  } else if (!is_question(note.check)) {
    attempt.report_bytes += sizeof note;
    for (const Value& value : note.values) attempt.report_bytes += sizeof value + value.bytes.size();
    if (attempt.report_bytes <= Attempt::max_report_bytes) attempt.reports.push_back(std::move(note));
  }
}

void AttemptRecorder::add_reply(const Reply& reply) {
  if (reply.operator_abort) attempt.expectation.reset();
  attempt.dialogue.insert(attempt.dialogue.end(), reply.dialogue.begin(), reply.dialogue.end());
  if (!attempt.operator_abort) attempt.operator_abort = reply.operator_abort;
}

void AttemptRecorder::miss_expectation() {
  if (attempt.expectation) attempt.add_failure(*std::exchange(attempt.expectation, std::nullopt));
}

}  // namespace manx
