// session_recovery.cpp: what a session does about crashes, hangs, resets and a damaged link.
#include <fmt/format.h>

#include <algorithm>
#include <utility>
#include "session/batch.hpp"
#include "session/session.hpp"
#include "session/timing.hpp"

namespace manx {
namespace {

constexpr unsigned max_damaged_attempts = 8;
constexpr unsigned max_errors_in_a_row = 3;

}  // namespace

// The target answered a greeting, so it is not in a test.
void Session::on_reply(const Frame& frame) {
  if (state_ == State::greeting) {
    const bool is_usable =
        frame.type == MANX_FRAME_BOOTED ||
        (!wants_fresh_boot_ && (frame.type == MANX_FRAME_IDLE || frame.type == MANX_FRAME_LEFT));
    if (is_usable) return on_hello(frame);
    if (frame.type == MANX_FRAME_HALTED && restarted_by_rig_) return on_halt(frame);
    wants_fresh_boot_ = true;
    first_fresh_greeting_ = greetings_;
    return rig_.send(encode({MANX_COMMAND_RESTART}, options_.word_bytes));
  }
  if (frame.type == MANX_FRAME_HALTED) {
    if (state_ == State::starting && decoder_.suspects_damage()) return on_damage("a frame was damaged");
    if (!doubts_verdict()) on_halt(frame);
  } else if (frame.type == MANX_FRAME_BOOTED && state_ != State::starting) {
    if (!doubts_verdict()) on_crash({Crash::Kind::reset, "the target reset", {}, ""});
  } else {
    on_damage(state_ == State::starting ? "a command was lost, or the target reset between tests"
                                        : "a frame was lost");
  }
}

// A damaged frame could have been a failure, or the end of this test and so the start of the guilty one.
// If the same bytes come twice, they are the test's own output. Other binary bytes may be a frame that
// was hit twice, and are worth one more attempt.
bool Session::doubts_verdict() {
  const std::string remains = decoder_.remains();
  if ((remains.empty() && !decoder_.saw_binary()) || remains == last_remains_) return false;
  last_remains_ = remains;
  may_have_gone_wrong_ |= !decoder_.saw_part_of_end();
  on_damage("a frame was damaged");
  return true;
}

void Session::on_halt(const Frame& frame) {
  const auto halt = decode_words<Halt>(frame.payload, options_.word_bytes);
  attempt_.output.append(decoder_.flush());
  on_crash(rig_.examine(halt, attempt_.output));
}

void Session::on_death(Crash crash, Instant now) {
  now_ = now;
  const bool is_running = state_ == State::running || state_ == State::overdue;
  if (is_running && doubts_verdict()) return;
  if (state_ == State::starting && decoder_.suspects_damage()) return on_damage("a frame was damaged");
  attempt_.output.append(decoder_.flush());
  on_crash(std::move(crash));
}

void Session::on_crash(Crash crash) {
  if (on_straggler_crash(crash)) return;
  if (state_ == State::greeting) {
    throw RigError("the image stopped before its first test: " + crash.cause +
                       describe_early_stop(crash, attempt_.output),
                   "look at its start-up code and static constructors");
  }
  attempt_.output.append(crash.unsent_output);
  attempt_.crash = std::move(crash);
  const bool is_within_job = paused_limit_ || (job_ != nullptr && job_->is_scenario() &&
                                               stage_ > first_stage(*job_, options_.hooks));
  if (state_ == State::exiting) {
    const bool is_news =
        attempt_.crash.kind != Crash::Kind::orderly_exit && !std::exchange(reported_bad_exit_, true);
    if (is_news) conclude_outside_tests("(exit)", Attempt::Ending::crashed);
    attempt_ = {};
  } else if (state_ != State::starting || is_within_job) {
    if (!rerun_after_crash()) conclude(Attempt::Ending::crashed);
  } else {
    // In a hand-over, the last process is still exiting.
    if (damaged_attempts_ == 0)
      conclude_outside_tests(options_.can_hand_over ? "(exit)" : "(between tests)", Attempt::Ending::crashed);
    return on_damage("the target crashed before the test began");
  }
  restart();
}

void Session::conclude_outside_tests(std::string_view name, Attempt::Ending ending) {
  attempt_.ending = ending;
  schedule_.conclude_outside_tests(name, attempt_);
  attempt_ = {};
}

void Session::on_limit() {
  switch (state_) {
    case State::greeting:
      attempt_.output.append(decoder_.flush());
      if (unconfirmed_timeout_ && !restarted_by_rig_) {
        schedule_.conclude(*std::exchange(unconfirmed_timeout_, std::nullopt));
        throw RigError("the target is hung, and there is no way to reset it",
                       "reset it by hand, or give the board a reset command in its board.toml");
      }
      throw rig_.silence(timing::boot_limit(options_.timeout), attempt_.output);
    case State::starting:
      return on_damage("the target did not answer a command");
    case State::running:
      state_ = State::overdue;
      counter_when_overdue_ = decoder_.counter();
      limit_.start(timing::grace);
      next_greeting_.start({});
      return;
    case State::overdue:
    case State::exiting:
      return on_hang();
    case State::done:
      return;
  }
}

void Session::on_hang() {
  // Frames that still come in order leave no doubt which test this is. The last of them may be half sent.
  const bool is_talking = decoder_.counter() != counter_when_overdue_;
  if (state_ == State::overdue && !is_talking && doubts_verdict()) return;
  if (const std::string rest = decoder_.flush(); !is_talking) attempt_.output.append(rest);
  attempt_.crash = rig_.examine(std::nullopt, attempt_.output);
  attempt_.output.append(attempt_.crash.unsent_output);
  if (state_ == State::overdue) {
    conclude(Attempt::Ending::timed_out);
  } else if (!std::exchange(reported_bad_exit_, true)) {
    conclude_outside_tests("(exit)", Attempt::Ending::timed_out);
  }
  restart();
}

void Session::on_damage(std::string_view what) {
  if (state_ == State::exiting) return on_crash({Crash::Kind::fault, std::string(what), {}, ""});
  constexpr size_t end_frame_bytes = MANX_WIRE_HEADER_BYTES + MANX_WIRE_CRC_BYTES;
  const bool was_message =
      !values_.empty() || (decoder_.remains().size() > end_frame_bytes && !decoder_.saw_part_of_end());
  if (was_message && state_ != State::starting) owe_a_message();
  // A failure that arrived whole stands, whatever came after it.
  if (attempt_.failure_count != 0 || ++damaged_attempts_ == max_damaged_attempts) {
    const bool is_error = attempt_.failure_count == 0;
    attempt_.trouble =
        fmt::format("the link failed in each of {} attempts; in the last, {}", damaged_attempts_, what);
    conclude(Attempt::Ending::unknown);
    if (is_error && ++errors_in_a_row_ == max_errors_in_a_row) {
      state_ = State::greeting;
      throw RigError("the link to the target keeps losing or changing bytes",
                     "check its cable and its baud rate");
    }
  }
  attempt_ = {};
  restart();
}

void Session::owe_a_message() { owed_frames_ = std::max(owed_frames_, attempt_.message_frames + 1); }

void Session::forget_damage() {
  damaged_attempts_ = 0;
  last_remains_.reset();
  owed_frames_ = 0;
}

void Session::restart() {
  job_ = nullptr;
  state_ = State::greeting;
  values_.clear();
  paused_limit_.reset();
  tokens_ahead_.clear();
  reruns_.begin_run();
  preparation_ = Preparation::none;
  if (!reruns_.is_replaying()) open_steps_.clear();
  open_steps_run_ = 0;
  needs_restart_ = !unconfirmed_timeout_ && schedule_.upcoming().empty();
  if (needs_restart_) {
    state_ = State::done;
    return;
  }
  ++restart_count_;
  restarted_by_rig_ = rig_.restart();
  if (restarted_by_rig_) {
    decoder_ = {};
  } else {
    rig_.send(command_padding(options_.word_bytes) + encode({MANX_COMMAND_RESTART}, options_.word_bytes));
  }
  wants_fresh_boot_ = true;
  connect();
}

void Session::abandon(const std::string& reason, bool rig_failed) {
  report_straggler();
  const bool is_in_test = state_ == State::starting || state_ == State::running || state_ == State::overdue;
  if (unconfirmed_timeout_) {
    // If the target never came back, the silence may have been the link's.
    if (rig_failed) unconfirmed_timeout_->ending = Attempt::Ending::unknown;
    unconfirmed_timeout_->trouble = reason;
    schedule_.conclude(*unconfirmed_timeout_);
  } else if (reruns_.has_failed() || (is_in_test && (rig_failed || attempt_.failure_count != 0))) {
    attempt_.trouble = reason;
    conclude(Attempt::Ending::unknown);
  }
  schedule_.abandon(reason);
  state_ = State::done;
}

}  // namespace manx
