// session.hpp: drives one target through a schedule, whatever the target and the link do.
//
// Bytes and the time come in as arguments, and all else goes through the Rig, so it is tested without a
// process. docs/architecture.md draws the states. Two rules keep verdicts true:
//
// - A test passes only on its end frame, in order, with no failure before it.
// - Before a test is blamed for silence, the target is greeted. One that answers was not hung: bytes
//   were lost. Then, as after any damage, the target is restarted and the test runs again.
#pragma once
#include <algorithm>
#include <cstdint>
#include <deque>
#include <random>
#include <variant>

#include "session/countdown.hpp"
#include "session/greeter.hpp"
#include "session/link_damage.hpp"
#include "session/look_ahead.hpp"
#include "session/port_link.hpp"
#include "session/recorder.hpp"
#include "session/reset_witness.hpp"
#include "session/sequencer.hpp"
#include "session/stragglers.hpp"

namespace manx {

// Any call may throw RigError, after which the caller gives up with abandon().
class Session {
 public:
  Session(Schedule& schedule, Rig& rig, SessionOptions options);
  Session(const Session&) = delete;

  // `is_fresh` if the firmware has just been started, and was not already running.
  void start(bool is_fresh);
  // After it is done, and the plan has grown.
  void resume(Instant now);
  void on_bytes(std::string_view bytes, Instant now);
  // The firmware ended its process or its emulator.
  void on_termination(Crash crash, Instant now);
  void on_tick(Instant now);

  // A running test becomes `error` if the rig failed, and the rest not-run.
  void abandon(const std::string& reason, bool rig_failed);

  [[nodiscard]] Instant deadline() const { return std::min(limit_.due(), next_greeting_.due()); }
  [[nodiscard]] bool done() const { return is<Done>(); }
  [[nodiscard]] std::string_view running_test() const { return job() != nullptr ? job()->name() : ""; }
  // How many more tests will end before the target needs another command.
  [[nodiscard]] uint64_t tests_under_way() const {
    return (is<Running>() ? sequencer_.calls_left() : 0) + tokens_ahead_.size();
  }

 private:
  // Waiting for the target to answer a greeting.
  struct Connecting {
    bool was_reset = false;
    bool needs_fresh_boot = false;               // what an earlier run left in RAM must not change a verdict
    std::optional<Attempt> unconfirmed_timeout;  // until the link proves alive
  };
  // A command or an answer has been sent, and the target has yet to confirm it.
  struct Starting {
    std::optional<Duration> paused_limit;  // what the test had left when it asked a question
  };
  struct Running {};
  // Past the test's limit. The target has a moment to show that it is only waiting for work.
  struct Overdue {
    uint32_t counter = 0;  // of frames, at that time
  };
  // A PC process has been told to exit.
  struct Exiting {};
  struct Done {
    bool needs_restart = false;  // if the plan grows
  };

  template <class... States>
  [[nodiscard]] bool is() const {
    return (std::holds_alternative<States>(state_) || ...);
  }
  [[nodiscard]] const Job* job() const { return sequencer_.job(); }

  // session.cpp: the ordinary course of a run.
  void connect(Connecting state);
  void on_frame(const Frame& frame);
  void on_booted(const Frame& frame);
  void on_ready();
  void on_test_frame(const Frame& frame);
  void on_event(const Frame& frame);
  void on_straggler_wait(const CheckEvent& event);
  void on_waiting(const Frame& frame);
  void on_question(const CheckEvent& question);
  void send_answer(ManxAnswer answer, uint64_t bits, Starting paused);
  void on_call_ended(uint8_t type);
  void on_job_ended(bool goes_on);
  void on_new_process(uint32_t token);
  void run_next();
  std::span<const Job> jobs_for_command();
  bool send_ahead(std::span<const Job> jobs);
  void send_command(WireCommand command);
  void relocate(WireCommand& command) const;
  void await_start(size_t argument_bytes, Starting state = {std::nullopt});
  void begin_call();
  void complete_attempt(Attempt::Ending ending);
  void conclude(Attempt::Ending ending);
  uint32_t fresh_token() { return static_cast<uint32_t>(tokens_() >> 34) | 0x40000000; }

  // session_recovery.cpp: crashes, hangs, resets and a damaged link.
  void on_reply(const Frame& frame);
  void on_halt(const Frame& frame);
  void on_crash(Crash crash);
  [[nodiscard]] bool may_hide_frames() const;
  void on_doubtful_reset();
  void report_unclaimed_reset();
  [[nodiscard]] std::string padding_command() const;
  void greet_later();
  void await_hello();
  void on_limit();
  void on_hang();
  void on_damage(std::string_view what);
  void on_lost_frames(const Frame& next);
  void on_straggler_failed();
  void on_trouble_ahead();
  [[nodiscard]] bool doubts_verdict();
  void conclude_outside_tests(std::string_view name, Attempt::Ending ending);
  void restart(std::optional<Attempt> unconfirmed_timeout = std::nullopt);

  Schedule& schedule_;
  Rig& rig_;
  SessionOptions options_;
  std::mt19937_64 tokens_{options_.token_seed};
  std::variant<std::monostate, Connecting, Starting, Running, Overdue, Exiting, Done> state_;

  FrameDecoder decoder_;
  Greeter greeter_{static_cast<uint32_t>(tokens_()), options_.word_bytes};
  Sequencer sequencer_{options_};
  AttemptRecorder recorder_;
  Attempt& attempt_ = recorder_.attempt;
  LinkDamage damage_;
  PortLink port_{rig_.port_baud()};
  ResetWitness witness_;
  Stragglers stragglers_{schedule_};
  LookAhead look_ahead_;

  Instant now_;
  Instant attempt_start_;
  Countdown limit_;
  Countdown next_greeting_;
  Address load_offset_ = 0;
  std::deque<uint32_t> tokens_ahead_;  // of the commands that wait for the next processes
  unsigned errors_in_a_row_ = 0;
  bool is_in_task_ = false;
  bool has_left_no_task_ = false;  // as the target has said of the present job
  bool has_reported_bad_exit_ = false;
};

}  // namespace manx
