// session_events.cpp: what a running test tells the session, and what it asks.
#include <bit>
#include <utility>
#include "session/session.hpp"

namespace manx {
namespace {

constexpr size_t max_listed = 1'000'000;

bool is_expectation(ManxCheck check) {
  return check == MANX_IS_FAULTS || check == MANX_IS_RESETS || check == MANX_IS_ASSERTS;
}

// Whether a replay must send it again. Notes, like output, may vary with the time.
bool is_part_of_course(uint8_t frame_type, ManxCheck check) {
  if (frame_type != MANX_FRAME_NOTED) return frame_type != MANX_FRAME_EXPECTING;
  return check != MANX_IS_MESSAGE && check != MANX_IS_PASSED_OVER && check != MANX_IS_COVERAGE;
}

}  // namespace

void Session::on_event(const Frame& frame) {
  const auto words = decode_words<wire::Event<uint64_t>>(frame.payload, options_.word_bytes);
  CheckEvent event{words.site - load_offset_,
                   static_cast<ManxCheck>(words.check & 63),
                   std::exchange(values_, {}),
                   {},
                   attempt_.step,
                   now_};
  if (on_straggler_event(frame.type, event)) return;
  // In Unity a test's first failure or ignore is its verdict, and later assertions are not looked at.
  const bool is_settled =
      job_ != nullptr && job_->test->is_unity && (attempt_.skip || attempt_.failure_count != 0);
  const bool is_miss = frame.type == MANX_FRAME_FAILED && is_expectation(event.check);
  if (!attempt_.expectation && !is_miss && is_part_of_course(frame.type, event.check)) reruns_.follow(event);
  if (frame.type == MANX_FRAME_SKIPPED) {
    attempt_.expectation.reset();
    if (!is_settled) attempt_.skip = std::move(event);
  } else if (frame.type == MANX_FRAME_EXPECTING) {
    on_expectation(std::move(event));
  } else if (is_miss) {
    // A statement that a SKIP or the operator ended, or that holds another, has been dealt with.
    miss_expectation();
  } else if (frame.type == MANX_FRAME_FAILED) {
    if (is_settled) attempt_.ignores_messages = true;
    if (!is_settled) attempt_.add_failure(std::move(event));
  } else if (event.check == MANX_IS_PASSED_OVER) {
    reruns_.catch_up(attempt_, event);
  } else if (event.check == MANX_IS_ANNOTATION) {
    if (!attempt_.failures.empty() && !attempt_.ignores_messages)
      attempt_.failures.back().annotation = std::move(event.values);
  } else if (event.check == MANX_IS_ANNOUNCEMENT) {
    if (attempt_.listed.size() < max_listed) attempt_.listed.push_back(std::move(event));
  } else if (event.check >= MANX_IS_MEASURE) {
    attempt_.report_bytes += sizeof event;
    for (const Value& value : event.values) attempt_.report_bytes += sizeof value + value.bytes.size();
    if (attempt_.report_bytes <= Attempt::max_report_bytes) attempt_.reports.push_back(std::move(event));
  } else if (event.check == MANX_IS_MESSAGE) {
    attempt_.output.append_line(rig_.format_note(event));
  } else {
    on_question(event);
  }
}

Reply Session::ask(const CheckEvent& question) {
  Capture output = reruns_.whole_output(attempt_);
  std::swap(output, attempt_.output);
  Reply reply = options_.ask(*job_, question, attempt_);
  attempt_.output = std::move(output);
  if (!attempt_.expectation) reruns_.keep_answer(reply);
  return reply;
}

void Session::on_question(const CheckEvent& question) {
  // A test that is already over its limit gets no more time.
  if (state_ == State::overdue) return on_hang();
  // The target would take the commands that wait for its successors.
  if (state_ != State::running || !tokens_ahead_.empty()) return on_damage("a question came out of turn");

  paused_limit_ = limit_.left(now_);
  const Reply reply = reruns_.is_replaying() ? reruns_.repeat_answer() : ask(question);
  if (reply.operator_abort) attempt_.expectation.reset();
  attempt_.dialogue.insert(attempt_.dialogue.end(), reply.dialogue.begin(), reply.dialogue.end());
  if (!attempt_.operator_abort) attempt_.operator_abort = reply.operator_abort;
  const auto bits = std::bit_cast<uint64_t>(reply.number);
  const ManxAnswer answer = reply.operator_abort ? MANX_ANSWER_LEAVE
                            : reply.is_yes       ? MANX_ANSWER_YES
                                                 : MANX_ANSWER_NO;
  rig_.send(encode({MANX_COMMAND_ANSWER, decoder_.counter(), 0, answer, bits & UINT32_MAX, bits >> 32},
                   options_.word_bytes));
  await_start(0);
}

}  // namespace manx
