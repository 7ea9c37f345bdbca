// session_recovery.cpp: what a session does about crashes, hangs, resets and a damaged link.
#include <fmt/format.h>

#include <utility>
#include "session/session.hpp"
#include "session/timing.hpp"

namespace manx {
namespace {

constexpr unsigned max_damaged_attempts = 8;
constexpr unsigned max_errors_in_a_row = 3;

bool expects_reset(const Attempt& attempt) {
  return attempt.expectation && attempt.expectation->check == MANX_IS_RESETS;
}

}  // namespace

// The target answered a greeting, so it is not in a test.
void Session::on_reply(const Frame& frame) {
  if (auto* connecting = std::get_if<Connecting>(&state_)) {
    const bool is_waiting = frame.is_one_of({MANX_FRAME_IDLE, MANX_FRAME_LEFT});
    if (frame.type == MANX_FRAME_BOOTED) return on_booted(frame);
    if (is_waiting && !connecting->needs_fresh_boot) return on_ready();
    if (frame.type == MANX_FRAME_HALTED && connecting->was_reset) return on_halt(frame);
    connecting->needs_fresh_boot = true;
    greeter_.forget_earlier();
    await_hello();
    return rig_.send(encode({MANX_COMMAND_RESTART}, options_.word_bytes));
  }
  if (frame.type == MANX_FRAME_HALTED) {
    if (is<Starting>() && decoder_.suspects_damage()) return on_damage("a frame was damaged");
    if (!doubts_verdict()) on_halt(frame);
  } else if (frame.type == MANX_FRAME_BOOTED && may_hide_frames()) {
    on_doubtful_reset();
  } else if (frame.type == MANX_FRAME_BOOTED && expects_reset(attempt_) && attempt_.failure_count == 0 &&
             witness_.saw_lost_message(rig_)) {
    damage_.owe_message(attempt_.message_frames, true);
    on_damage("the reset cut off a message that may have been a failure: let the watchdog wait longer");
  } else if (frame.type == MANX_FRAME_BOOTED && !is<Starting>()) {
    if (!doubts_verdict()) on_crash({Crash::Kind::reset, "the target reset", {}, ""});
  } else {
    on_damage(is<Starting>() ? "a command was lost, or the target reset between tests" : "a frame was lost");
  }
}

void Session::greet_later() { next_greeting_.start(timing::between_greetings + port_.round_trip()); }

void Session::await_hello() { next_greeting_.start(port_.await_hello(timing::boot_limit(options_.timeout))); }

// A second attempt is padded, so that no frame is still in the UART when the test goes on.
std::string Session::padding_command() const {
  if (!port_.exists() || damage_.attempts() == 0) return "";
  return encode(
      {MANX_COMMAND_PAD, decoder_.counter(), 0, uint64_t{MANX_WIRE_PADDING_BLOCKS} * damage_.attempts()},
      options_.word_bytes);
}

// Whether a reset may have destroyed frames that say whose it is. Before an expected one they have arrived.
bool Session::may_hide_frames() const {
  if (!port_.exists() || expects_reset(attempt_)) return false;
  return is<Starting>() || (is<Running, Overdue>() && damage_.attempts() == 0 &&
                            (sequencer_.calls_left() > 1 || decoder_.suspects_damage()));
}

void Session::on_doubtful_reset() {
  if (!port_.unclaimed_reset) {
    Attempt& reset = port_.unclaimed_reset.emplace();
    reset.ending = Attempt::Ending::crashed;
    reset.crash = {Crash::Kind::reset,
                   fmt::format("the target reset in or next to {}, and did not do so again after a restart",
                               running_test()),
                   {},
                   ""};
  }
  on_damage("the target reset before its last bytes were sent");
}

void Session::report_unclaimed_reset() {
  if (const auto reset = std::exchange(port_.unclaimed_reset, std::nullopt))
    schedule_.conclude_outside_tests("(reset)", *reset);
}

bool Session::doubts_verdict() {
  if (!damage_.throws_doubt(decoder_)) return false;
  on_damage("a frame was damaged");
  return true;
}

void Session::on_halt(const Frame& frame) {
  if (look_ahead_.is_running()) return on_trouble_ahead();
  const auto halt = decode_words<Halt>(frame.payload, options_.word_bytes);
  attempt_.output.append(decoder_.flush());
  on_crash(rig_.analyze(halt, attempt_.output));
}

void Session::on_termination(Crash crash, Instant now) {
  now_ = now;
  if (is<Running, Overdue>() && doubts_verdict()) return;
  if (is<Starting>() && decoder_.suspects_damage()) return on_damage("a frame was damaged");
  attempt_.output.append(decoder_.flush());
  on_crash(std::move(crash));
}

void Session::on_crash(Crash crash) {
  if (look_ahead_.is_running()) return on_trouble_ahead();
  if (is<Connecting>()) {
    throw RigError("the image stopped before its first test: " + crash.cause +
                       describe_early_stop(crash, attempt_.output),
                   "look at its start-up code and static constructors");
  }
  if (stragglers_.claim_crash(crash, attempt_) == Stragglers::Claim::held) return on_straggler_failed();
  attempt_.output.append(crash.unsent_output);
  attempt_.crash = std::move(crash);
  const auto* starting = std::get_if<Starting>(&state_);
  if (is<Exiting>()) {
    const bool is_news =
        attempt_.crash.kind != Crash::Kind::orderly_exit && !std::exchange(has_reported_bad_exit_, true);
    if (is_news) conclude_outside_tests("(exit)", Attempt::Ending::crashed);
    attempt_ = {};
  } else if (starting == nullptr || starting->paused_limit || sequencer_.is_past_first_call()) {
    attempt_.ending = Attempt::Ending::crashed;
    if (attempt_.crashed_as_expected() && recorder_.reruns.take_crashed(attempt_)) {
      rig_.on_rerun(*job(), attempt_);
      damage_.on_expected_crash(attempt_.message_frames);
      attempt_ = {};
    } else {
      if (attempt_.crash.kind == Crash::Kind::reset) port_.unclaimed_reset.reset();
      conclude(Attempt::Ending::crashed);
    }
  } else {
    // In a hand-over, the last process is still exiting.
    if (damage_.attempts() == 0)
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

void Session::on_straggler_failed() {
  if (!is<Exiting>()) return on_damage("a thread or child of an earlier test failed");
  stragglers_.report_held();
  attempt_ = {};
  restart();
}

void Session::on_trouble_ahead() {
  look_ahead_.on_trouble();
  attempt_ = {};
  restart();
}

void Session::on_limit() {
  if (auto* connecting = std::get_if<Connecting>(&state_)) {
    attempt_.output.append(decoder_.flush());
    if (port_.has_heard_hello()) {
      throw RigError("the target says hello, but answers no command",
                     "check the wire to its RX pin, and that manx_uart_try_read clears an overrun");
    }
    if (!connecting->unconfirmed_timeout || connecting->was_reset)
      throw rig_.silence(timing::boot_limit(options_.timeout), attempt_.output);
    schedule_.conclude(*std::exchange(connecting->unconfirmed_timeout, std::nullopt));
    throw RigError("the target is hung, and there is no way to reset it",
                   "reset it by hand, or give the board a reset command in its board.toml");
  }
  if (is<Starting>()) return on_damage("the target did not answer a command");
  const size_t frame_bytes = port_.take_new_frame_bytes();
  const auto* overdue = std::get_if<Overdue>(&state_);
  // A frame that is still arriving is not a damaged one.
  if (overdue != nullptr && overdue->counter == decoder_.counter() && frame_bytes != 0)
    return limit_.start(timing::grace + port_.round_trip());
  if (is<Overdue, Exiting>()) return on_hang();
  if (!is<Running>()) return;
  if (const Duration on_wire = port_.time_of(frame_bytes); on_wire != Duration())
    return limit_.start(on_wire);
  state_ = Overdue{decoder_.counter()};
  // One lost byte, a receipt, looks like a hang. On so bad a link it may take many greetings to tell.
  limit_.start(timing::grace * (expects_reset(attempt_) ? 4 : 1) + port_.round_trip());
  next_greeting_.start({});
}

void Session::on_hang() {
  if (look_ahead_.is_running()) return on_trouble_ahead();
  // Frames that still come in order leave no doubt which test this is. The last of them may be half sent.
  const bool is_talking = is<Exiting>() || decoder_.counter() != std::get<Overdue>(state_).counter;
  if (!is_talking && doubts_verdict()) return;
  if (const std::string rest = decoder_.flush(); !is_talking) attempt_.output.append(rest);
  attempt_.crash = rig_.analyze(std::nullopt, attempt_.output);
  attempt_.output.append(attempt_.crash.unsent_output);
  if (is<Exiting>()) {
    if (!std::exchange(has_reported_bad_exit_, true))
      conclude_outside_tests("(exit)", Attempt::Ending::timed_out);
  } else if (limit_.is_running()) {
    conclude(Attempt::Ending::timed_out);
  } else {
    // The silence may yet turn out to be the link's.
    complete_attempt(Attempt::Ending::timed_out);
    return restart(std::exchange(attempt_, {}));
  }
  restart();
}

void Session::on_lost_frames(const Frame& next) {
  const auto missing = static_cast<int8_t>(next.sequence - decoder_.counter());
  const bool is_message = next.is_value() || next.is_event() || next.type == MANX_FRAME_WAITING;
  // If one frame is missing, and it is no end frame, this message is the present test's.
  const bool lacks_start = missing == 1 && is_message && !decoder_.saw_part_of_end();
  // In the last call of a command, no end frame can come before these.
  const bool lacks_message = missing > 0 && (is_message || next.ends_call()) && is<Running, Overdue>() &&
                             sequencer_.calls_left() == 1 && !decoder_.saw_part_of_end();
  if (lacks_start || lacks_message) damage_.owe_message(attempt_.message_frames, true);
  on_damage("a frame was lost or repeated");
}

void Session::on_damage(std::string_view what) {
  if (is<Exiting>()) return on_crash({Crash::Kind::fault, std::string(what), {}, ""});
  constexpr size_t end_frame_bytes = MANX_WIRE_HEADER_BYTES + MANX_WIRE_CRC_BYTES;
  const bool was_message =
      recorder_.has_values() || (decoder_.remains().size() > end_frame_bytes && !decoder_.saw_part_of_end());
  if (was_message && !is<Starting>()) damage_.owe_message(attempt_.message_frames, recorder_.has_values());
  damage_.count_attempt();
  // A failure that arrived whole stands, whatever came after it.
  if (attempt_.failure_count != 0 || damage_.attempts() == max_damaged_attempts) {
    const bool is_error = attempt_.failure_count == 0;
    attempt_.trouble =
        fmt::format("the link failed in each of {} attempts; in the last, {}", damage_.attempts(), what);
    conclude(Attempt::Ending::unknown);
    if (is_error && ++errors_in_a_row_ == max_errors_in_a_row) {
      state_ = std::monostate();
      throw RigError("the link to the target keeps losing or changing bytes",
                     "check its cable and its baud rate");
    }
  }
  attempt_ = {};
  restart();
}

void Session::restart(std::optional<Attempt> unconfirmed_timeout) {
  look_ahead_.on_restart();
  recorder_.take_values();
  recorder_.reruns.begin_run();
  sequencer_.on_restart(recorder_.reruns.is_replaying());
  tokens_ahead_.clear();
  if (!unconfirmed_timeout && schedule_.upcoming().empty()) {
    report_unclaimed_reset();
    state_.emplace<Done>(Done{true});
    return;
  }
  // The state comes first, since the rig may throw.
  Connecting& connecting =
      state_.emplace<Connecting>(Connecting{false, true, std::move(unconfirmed_timeout)});
  if (options_.isolate && !recorder_.reruns.is_replaying()) rig_.forget_memory();
  connecting.was_reset = rig_.restart();
  if (connecting.was_reset) {
    decoder_ = {};
  } else {
    rig_.send(command_padding(options_.word_bytes) + encode({MANX_COMMAND_RESTART}, options_.word_bytes));
  }
  connect(std::move(connecting));
}

void Session::abandon(const std::string& reason, bool rig_failed) {
  stragglers_.report_held();
  auto* connecting = std::get_if<Connecting>(&state_);
  if (connecting != nullptr && connecting->unconfirmed_timeout) {
    Attempt& timeout = *connecting->unconfirmed_timeout;
    // If the target never came back, the silence may have been the link's.
    if (rig_failed) timeout.ending = Attempt::Ending::unknown;
    timeout.trouble = reason;
    schedule_.conclude(timeout);
  } else if (recorder_.reruns.has_failed() ||
             (is<Starting, Running, Overdue>() && (rig_failed || attempt_.failure_count != 0))) {
    attempt_.trouble = reason;
    conclude(Attempt::Ending::unknown);
  }
  report_unclaimed_reset();
  schedule_.abandon(reason);
  state_.emplace<Done>(Done{true});
}

}  // namespace manx
