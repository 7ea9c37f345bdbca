// session.hpp: drives one target through a schedule, whatever the target and the link do.
//
// Bytes and the time come in as arguments, and all else goes through the Rig, so it is tested without a
// process. docs/architecture.md draws the states. Two rules keep verdicts true:
//
// - A test passes only on its end frame, in order, with no failure before it.
// - Before a test is blamed for silence, the target is greeted. One that answers was not hung: bytes
//   were lost. Then, as after any damage, the target is restarted and the test runs again.
#pragma once
#include <cstdint>
#include <deque>
#include <random>

#include <algorithm>
#include <functional>
#include "session/countdown.hpp"
#include "session/hooks.hpp"
#include "session/reruns.hpp"
#include "session/rig.hpp"
#include "session/schedule.hpp"
#include "session/stragglers.hpp"
#include "wire/frame_decoder.hpp"

namespace manx {

struct SessionOptions {
  size_t word_bytes = 4;
  Address anchor = 0;
  Duration timeout = std::chrono::seconds(10);
  bool isolate = false;
  bool ends_by_exiting = false;  // a PC process, whose exit handlers can still go wrong
  bool has_time_limits = true;   // false under a debugger
  bool can_hand_over = false;    // a PC process whose successor reads the commands that it leaves
  uint64_t token_seed = 0;       // must differ between runs
  Hooks hooks;
  Address pass_over_entry = 0;
  // Answers a question of the job's, given what it has done so far. It may take any time.
  std::function<Reply(const Job&, const CheckEvent&, const Attempt&)> ask;
};

// Any call may throw RigError, after which the caller gives up with abandon().
class Session {
 public:
  Session(Schedule& schedule, Rig& rig, const SessionOptions& options);

  // `is_fresh` if the firmware has just been started, and was not already running.
  void start(bool is_fresh);
  // After it is done, and the plan has grown.
  void resume(Instant now);
  void on_bytes(std::string_view bytes, Instant now);
  // The firmware ended its process or its emulator.
  void on_death(Crash crash, Instant now);
  void on_tick(Instant now);

  // A running test becomes `error` if the rig failed, and the rest not-run.
  void abandon(const std::string& reason, bool rig_failed);

  [[nodiscard]] Instant deadline() const { return std::min(limit_.due(), next_greeting_.due()); }
  [[nodiscard]] bool done() const { return state_ == State::done; }
  [[nodiscard]] std::string_view running_test() const { return job_ != nullptr ? job_->name() : ""; }
  [[nodiscard]] uint64_t restart_count() const { return restart_count_; }
  // How many more tests will end before the target needs another command.
  [[nodiscard]] uint64_t tests_under_way() const {
    return (state_ == State::running ? left_in_range_ : 0) + tokens_ahead_.size();
  }

 private:
  enum class State : uint8_t { greeting, starting, running, overdue, exiting, done };
  // Of the command that tells a restarted target how many statements to pass over.
  enum class Preparation : uint8_t { none, sent, done };

  void on_frame(const Frame& frame);
  void on_reply(const Frame& frame);
  void on_hello(const Frame& frame);
  void on_test_frame(const Frame& frame);
  void on_event(const Frame& frame);
  void on_expectation(CheckEvent expectation);
  void miss_expectation();
  void on_question(const CheckEvent& question);
  Reply ask(const CheckEvent& question);
  void on_call_ended(uint8_t type);
  void on_halt(const Frame& frame);
  void on_crash(Crash crash);
  void on_limit();
  void on_hang();
  void on_damage(std::string_view what);

  void owe_a_message();
  void forget_damage();
  void connect();
  void greet();
  void restart();
  void run_next();
  bool prepare_rerun();
  bool rerun_after_crash();
  void send_command(WireCommand command);
  void relocate(WireCommand& command) const;
  void await_start(size_t argument_bytes);
  bool send_ahead(std::span<const Job> jobs);
  void follow_hand_over();
  uint32_t fresh_token();
  void begin_call();
  void conclude(Attempt::Ending ending);
  void conclude_outside_tests(std::string_view name, Attempt::Ending ending);
  [[nodiscard]] bool doubts_verdict();

  // The first three return whether they have dealt with it.
  bool on_straggler_event(uint8_t type, const CheckEvent& event);
  bool on_straggler_crash(Crash& crash);
  bool blame_straggler(Attempt attempt);
  void report_straggler();

  Schedule& schedule_;
  Rig& rig_;
  SessionOptions options_;
  std::mt19937_64 tokens_;
  FrameDecoder decoder_;
  State state_ = State::greeting;
  Instant now_;
  Countdown limit_;
  Countdown next_greeting_;

  uint32_t reply_base_;  // it outlasts restarts, so that late replies are never taken for output
  uint8_t greetings_ = 0;
  uint8_t first_fresh_greeting_ = 0;  // replies to earlier ones are stale
  bool restarted_by_rig_ = false;
  uint64_t restart_count_ = 0;
  bool wants_fresh_boot_ = false;
  Address load_offset_ = 0;

  const Job* job_ = nullptr;
  Attempt attempt_;
  Stragglers stragglers_;
  Instant attempt_start_;
  std::vector<Value> values_;
  size_t stage_ = 0;
  uint64_t left_in_range_ = 0;
  bool needs_restart_ = false;
  uint32_t last_place_in_main_ = 0;
  std::optional<Duration> paused_limit_;        // what the test had left when it asked a question
  std::deque<uint32_t> tokens_ahead_;           // of the commands that wait for the next processes
  std::optional<Attempt> unconfirmed_timeout_;  // until the link proves alive

  Reruns reruns_;
  Preparation preparation_ = Preparation::none;
  std::vector<const Job*> open_steps_;  // under --step, the jobs that the next one continues
  size_t open_steps_run_ = 0;           // on this start of the target

  unsigned damaged_attempts_ = 0;            // at the present job
  std::optional<std::string> last_remains_;  // of the last attempt that was doubted
  bool may_have_gone_wrong_ = false;         // nothing proved that doubt right
  size_t owed_frames_ = 0;  // as in Attempt::message_frames: the least that a damaged attempt sent
  uint32_t counter_when_overdue_ = 0;
  unsigned errors_in_a_row_ = 0;
  bool reported_bad_exit_ = false;
};

}  // namespace manx
