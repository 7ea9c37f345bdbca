// session.cpp: the ordinary course of a run. session_recovery.cpp has what happens when it goes wrong.
#include "session/session.hpp"

#include <fmt/format.h>

#include <utility>
#include "session/batch.hpp"
#include "session/timing.hpp"

namespace manx {
namespace {

// Far more than a printer sends. The rest of such a message is dropped.
constexpr size_t max_values = 4096;
constexpr size_t max_value_bytes = 65536;

}  // namespace

Session::Session(Schedule& schedule, Rig& rig, const SessionOptions& options)
    : schedule_(schedule),
      rig_(rig),
      options_(options),
      tokens_(options.token_seed),
      reply_base_(static_cast<uint32_t>(tokens_() << 8 | 0x80000000)) {}

void Session::start(bool is_fresh) {
  restarted_by_rig_ = is_fresh;
  // What an earlier run left in RAM must not change a verdict of this one.
  wants_fresh_boot_ = !is_fresh;
  connect();
  if (!restarted_by_rig_) greet();
}

void Session::resume(Instant now) {
  now_ = now;
  if (needs_restart_) return restart();
  run_next();
}

uint32_t Session::fresh_token() { return static_cast<uint32_t>(tokens_() >> 34) | 0x40000000; }

// A target that boots says so, and is greeted then. The timer covers a hello that is lost.
void Session::connect() {
  state_ = State::greeting;
  decoder_.expect_replies(reply_base_);
  first_fresh_greeting_ = greetings_;
  limit_.start(timing::boot_limit(options_.timeout));
  next_greeting_.start(timing::between_greetings);
}

void Session::greet() {
  const bool may_be_in_command = greetings_ != first_fresh_greeting_ || !restarted_by_rig_;
  rig_.send((may_be_in_command ? command_padding(options_.word_bytes) : "") +
            encode({MANX_COMMAND_GREET, reply_base_ + greetings_++}, options_.word_bytes));
  if (static_cast<uint8_t>(greetings_ - first_fresh_greeting_) > 100) ++first_fresh_greeting_;
}

void Session::on_bytes(std::string_view bytes, Instant now) {
  now_ = now;
  decoder_.feed(bytes);
  while (!done()) {
    const FrameDecoder::Piece piece = decoder_.next();
    if (!piece.output.empty()) attempt_.output.append(piece.output);
    if (!piece.frame) break;
    on_frame(*piece.frame);
  }
  if (state_ == State::running && decoder_.suspects_damage() && !next_greeting_.is_running()) {
    next_greeting_.start(timing::between_greetings);
  }
}

void Session::on_tick(Instant now) {
  now_ = now;
  if (next_greeting_.tick(now)) {
    // Greetings would pile up before a target that is slow or stopped, and it would have to answer each.
    if (!rig_.has_unread_bytes()) greet();
    next_greeting_.start(state_ == State::overdue ? timing::grace / 4 : timing::between_greetings);
  }
  if (limit_.tick(now) && options_.has_time_limits) on_limit();
}

void Session::on_frame(const Frame& frame) {
  if (frame.origin == Frame::Origin::reply) {
    const auto age = static_cast<uint8_t>(frame.sequence - first_fresh_greeting_);
    if (age < static_cast<uint8_t>(greetings_ - first_fresh_greeting_)) on_reply(frame);
  } else if (frame.origin == Frame::Origin::untied) {
    if (frame.type != MANX_FRAME_BOOTED && frame.type != MANX_FRAME_HALTED) return;
    // Each process of a hand-over says hello, as expected.
    if (frame.type == MANX_FRAME_BOOTED && state_ == State::starting && options_.can_hand_over) return;
    // Only the first is answered at once, since a test could print any number of them.
    if (greetings_ == first_fresh_greeting_) greet();
    if (!next_greeting_.is_running()) next_greeting_.start(timing::between_greetings);
  } else if (state_ == State::greeting) {
    // The target is finishing a range before it reads our request to restart.
    attempt_.output = {};
    limit_.start(timing::boot_limit(options_.timeout));
  } else if (frame.origin == Frame::Origin::out_of_order) {
    // If one frame is missing, and it is no end frame, this message is the present test's.
    const bool lacks_one = frame.sequence == static_cast<uint8_t>(decoder_.counter() + 1);
    if (lacks_one && frame.type <= MANX_FRAME_EXPECTING && !decoder_.saw_part_of_end()) owe_a_message();
    on_damage("a frame was lost or repeated");
  } else {
    on_test_frame(frame);
  }
}

void Session::on_hello(const Frame& frame) {
  if (frame.type == MANX_FRAME_BOOTED) {
    const auto hello = decode_words<Hello>(frame.payload, options_.word_bytes);
    if (hello.version != MANX_WIRE_VERSION) {
      throw RigError(fmt::format("the target speaks wire version {}, and this runner version {}",
                                 hello.version, MANX_WIRE_VERSION),
                     "flash the image that you gave to manx");
    }
    load_offset_ = hello.anchor - options_.anchor;
  }
  rig_.on_connected(load_offset_);
  decoder_.expect(fresh_token());
  last_place_in_main_ = 0;
  stragglers_.on_new_process();
  wants_fresh_boot_ = false;
  if (unconfirmed_timeout_) schedule_.conclude(*std::exchange(unconfirmed_timeout_, std::nullopt));
  run_next();
}

void Session::run_next() {
  const std::span<const Job> jobs = schedule_.upcoming();
  if (jobs.empty()) {
    job_ = nullptr;
    state_ = State::done;
    return;
  }
  job_ = &jobs.front();
  // Under --step, a scenario with no TEARDOWN and no hooks ends with no job of its own.
  if (!job_->is_continued && !open_steps_.empty()) {
    open_steps_.clear();
    reruns_.begin_run();
  }
  if (prepare_rerun()) return;
  // A hand-written main only goes forward.
  const uint32_t place = jobs[0].test->place_in_main;
  if (place != 0 && place <= std::exchange(last_place_in_main_, place)) return restart();

  const bool is_rerun = preparation_ == Preparation::done;
  if (!is_rerun) attempt_start_ = now_;
  if (open_steps_run_ < open_steps_.size()) job_ = open_steps_[open_steps_run_];
  if (job_->is_scenario()) {
    stage_ = first_stage(*job_, options_.hooks);
    send_command(stage_command(*job_, stage_, options_.hooks));
  } else if (is_rerun || !send_ahead(jobs)) {
    const bool alone = options_.isolate || damaged_attempts_ != 0 || is_rerun;
    send_command(range_command(alone ? jobs.first(1) : jobs, options_.hooks));
  }
}

void Session::relocate(WireCommand& command) const {
  for (Address* address : {&command.address, &command.setup, &command.teardown}) {
    if (*address != 0) *address += load_offset_;
  }
}

void Session::await_start(size_t argument_bytes) {
  first_fresh_greeting_ = greetings_;
  state_ = State::starting;
  limit_.start(timing::boot_limit(options_.timeout));
  next_greeting_.start(timing::start_wait(argument_bytes));
}

// The token continues the count, so a frame that the target sent while idle is still in order.
void Session::send_command(WireCommand command) {
  relocate(command);
  command.token = decoder_.counter();
  left_in_range_ = command.count;
  rig_.send(encode(command, options_.word_bytes));
  await_start(command.arguments.size());
  if (command.type == MANX_COMMAND_RESTART) {
    state_ = State::exiting;
    attempt_.limit = timing::boot_limit(options_.timeout);
    next_greeting_.stop();
  }
}

void Session::begin_call() {
  const bool is_step = job_->is_scenario() && stage_ != 0 && stage_ != teardown_stage(*job_);
  const Test& test = is_step ? *job_->steps[stage_ - 1].test : *job_->test;
  attempt_.step = is_step ? stage_ : 0;
  attempt_.limit =
      (is_step || !job_->is_scenario() ? test.options->timeout : std::nullopt).value_or(options_.timeout);
  state_ = State::running;
  limit_.start(std::exchange(paused_limit_, std::nullopt).value_or(attempt_.limit));
  next_greeting_.stop();
}

void Session::on_test_frame(const Frame& frame) {
  const bool is_running = state_ == State::running || state_ == State::overdue;
  if (frame.type <= MANX_FRAME_EXPECTING) ++attempt_.message_frames;
  if (frame.type == MANX_FRAME_HALTED) {
    on_halt(frame);
  } else if (frame.is_value()) {
    const auto kind = static_cast<ManxKind>(frame.type - MANX_FRAME_VALUE);
    if (kind != MANX_KIND_MORE && values_.size() < max_values) values_.push_back({kind, ""});
    if (!values_.empty() && values_.back().bytes.size() < max_value_bytes)
      values_.back().bytes += frame.payload;
  } else if (frame.type <= MANX_FRAME_EXPECTING) {
    on_event(frame);
  } else if (frame.type == MANX_FRAME_STARTED && state_ == State::starting) {
    begin_call();
  } else if (frame.type >= MANX_FRAME_ENDED && frame.type <= MANX_FRAME_CANNOT_UNWIND && is_running) {
    on_call_ended(frame.type);
  } else {
    on_damage("a frame came out of turn");
  }
}

void Session::on_call_ended(uint8_t type) {
  stragglers_.jobs_of_calls.emplace_back(job_->name());
  if (state_ == State::overdue) {
    attempt_.crash.cause = "it ended too late to be found at work";
    conclude(Attempt::Ending::timed_out);
    return restart();
  }
  if (preparation_ == Preparation::sent) {
    preparation_ = Preparation::done;
    return run_next();
  }
  miss_expectation();
  // A jump skips clean-up, and in C++ destructors. Only a SKIP in C is trusted to have left nothing behind.
  const bool has_failed = attempt_.failure_count != 0;
  needs_restart_ |=
      type == MANX_FRAME_CANNOT_UNWIND || (type == MANX_FRAME_LEFT && (has_failed || job_->test->is_cpp));

  if (job_->is_scenario() && stage_ != teardown_stage(*job_)) {
    const bool ends_early = has_failed || attempt_.skip || attempt_.operator_abort;
    stage_ = ends_early ? teardown_stage(*job_) : stage_ + 1;
    const WireCommand command = stage_command(*job_, stage_, options_.hooks);
    const bool is_left_open = job_->stays_open && !ends_early && stage_ == teardown_stage(*job_);
    if (command.address != 0 && type != MANX_FRAME_CANNOT_UNWIND && !is_left_open)
      return send_command(command);
  }
  if (open_steps_run_ < open_steps_.size() && attempt_.failure_count == 0 && type == MANX_FRAME_ENDED) {
    ++open_steps_run_;
    return run_next();
  }
  const bool was_rerun = std::exchange(preparation_, Preparation::none) == Preparation::done;
  const bool was_withdrawn = attempt_.operator_abort.has_value();
  conclude(Attempt::Ending::proved);
  if (!tokens_ahead_.empty()) return follow_hand_over();
  if (type == MANX_FRAME_ENDED && --left_in_range_ != 0) {
    // The target has gone on with its range, which the schedule may no longer want.
    if (was_withdrawn) return restart();
    ++job_;
    return begin_call();
  }
  const bool is_last = schedule_.upcoming().empty();
  const bool exits = options_.ends_by_exiting && (is_last || options_.isolate);
  // What was set up for a statement that was passed over, such as a watchdog, must not reach the next test.
  needs_restart_ |= was_rerun && open_steps_.empty() && !exits;
  if (exits && !needs_restart_) {
    job_ = nullptr;
    send_command({MANX_COMMAND_RESTART});
  } else if (needs_restart_ || options_.isolate) {
    restart();
  } else {
    run_next();
  }
}

void Session::conclude(Attempt::Ending ending) {
  stragglers_.concluded_calls = stragglers_.jobs_of_calls.size();
  report_straggler();
  // A hang or a reset that may have been real is not wiped out by a pass on a fresh target.
  if (std::exchange(may_have_gone_wrong_, false) && ending == Attempt::Ending::proved) {
    ending = Attempt::Ending::unknown;
    attempt_.trouble =
        "it hung or reset once and then ended, and bytes that are not text leave open whether the link was "
        "at fault";
  }
  // Nor is a message that may have been a failure.
  if (ending == Attempt::Ending::proved && attempt_.message_frames < owed_frames_) {
    ending = Attempt::Ending::unknown;
    attempt_.trouble =
        "the link damaged a message that may have been a failure, and the test did not send it again";
  }
  attempt_.ending = ending;
  const bool is_continued = job_ != nullptr && job_->stays_open && ending == Attempt::Ending::proved &&
                            attempt_.verdict() == Verdict::pass && !reruns_.is_replaying();
  reruns_.complete(attempt_, is_continued);
  is_continued ? open_steps_.push_back(job_) : open_steps_.clear();
  open_steps_run_ = open_steps_.size();
  attempt_.time = now_ - std::exchange(attempt_start_, now_);
  forget_damage();
  if (ending != Attempt::Ending::unknown) errors_in_a_row_ = 0;
  if (ending == Attempt::Ending::timed_out && state_ == State::overdue && !limit_.is_running()) {
    unconfirmed_timeout_ = std::move(attempt_);
  } else {
    schedule_.conclude(attempt_);
  }
  attempt_ = {};
}

}  // namespace manx
