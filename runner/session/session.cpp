// session.cpp: the ordinary course of a run. session_recovery.cpp has what happens when it goes wrong.
#include "session/session.hpp"

#include <fmt/format.h>

#include <bit>
#include <utility>

#include "session/batch.hpp"
#include "session/timing.hpp"
#include "verdict/verdict.hpp"

namespace manx {

Session::Session(Schedule& schedule, Rig& rig, SessionOptions options)
    : schedule_(schedule), rig_(rig), options_(std::move(options)) {}

void Session::start(bool is_fresh) {
  connect({.was_reset = is_fresh, .needs_fresh_boot = !is_fresh});
  if (is_fresh) return;
  port_.expect_no_hello();
  rig_.send(greeter_.greet());
  greet_later();
}

void Session::resume(Instant now) {
  now_ = now;
  std::get<Done>(state_).needs_restart ? restart() : run_next();
}

// A target that boots says so, and is greeted then. The timer covers a hello that is lost.
void Session::connect(Connecting state) {
  greeter_.on_connecting(state.was_reset);
  state_ = std::move(state);
  decoder_.expect_replies(greeter_.token_base());
  limit_.start(timing::boot_limit(options_.timeout));
  await_hello();
}

void Session::on_bytes(std::string_view bytes, Instant now) {
  now_ = now;
  decoder_.feed(bytes);
  port_.on_bytes(bytes.size());
  while (!done()) {
    const FrameDecoder::Piece piece = decoder_.next();
    if (!piece.output.empty() && !look_ahead_.is_running()) attempt_.output.append(piece.output);
    port_.on_output(piece.output.size());
    if (!piece.frame) break;
    on_frame(*piece.frame);
  }
  // A frame that is only on its way is no reason to send to a busy target.
  if (is<Running>() && !greeter_.has_greeted())
    decoder_.suspects_damage() ? greet_later() : next_greeting_.stop();
  if (is<Running>() && decoder_.suspects_damage() && !next_greeting_.is_running()) greet_later();
}

void Session::on_tick(Instant now) {
  now_ = now;
  if (next_greeting_.tick(now)) {
    // Greetings would pile up before a target that is slow or stopped, and it would have to answer each.
    if (!rig_.has_unread_bytes()) rig_.send(greeter_.greet());
    port_.on_timed_greeting();
    next_greeting_.start((is<Overdue>() ? timing::grace / 4 : timing::between_greetings) +
                         port_.round_trip());
  }
  if (limit_.tick(now) && options_.has_time_limits) on_limit();
}

void Session::on_frame(const Frame& frame) {
  if (frame.origin == Frame::Origin::reply) {
    if (greeter_.is_fresh(frame)) on_reply(frame);
  } else if (frame.origin == Frame::Origin::untied) {
    if (!frame.is_one_of({MANX_FRAME_BOOTED, MANX_FRAME_HALTED})) return;
    // Each process of a hand-over says hello, as expected.
    if (frame.type == MANX_FRAME_BOOTED && is<Starting>() && options_.can_hand_over) return;
    // Only the first is answered at once, since a test could print any number of them.
    if (!greeter_.has_greeted()) rig_.send(greeter_.greet());
    if (!next_greeting_.is_running() || (is<Connecting>() && port_.exists() && !port_.has_heard_hello()))
      greet_later();
    port_.on_hello();
  } else if (is<Connecting>()) {
    // The target is finishing a range before it reads our request to restart.
    attempt_.output = {};
    limit_.start(timing::boot_limit(options_.timeout));
  } else if (frame.origin == Frame::Origin::out_of_order) {
    on_lost_frames(frame);
  } else {
    on_test_frame(frame);
  }
}

void Session::on_booted(const Frame& frame) {
  const auto hello = decode_words<Hello>(frame.payload, options_.word_bytes);
  if (hello.version != MANX_WIRE_VERSION) {
    throw RigError(fmt::format("the target speaks wire version {}, and this runner version {}", hello.version,
                               MANX_WIRE_VERSION),
                   "flash the image that you gave to manx");
  }
  load_offset_ = hello.anchor - options_.anchor;
  // Only a restart ends the tasks and timers that a test leaves behind.
  is_in_task_ = hello.task_stack != 0;
  options_.isolate |= options_.isolates_tasks && is_in_task_;
  if (is_in_task_) rig_.on_tests_in_task();
  if (!port_.exists()) return on_ready();
  // A reset may destroy every sign that the first test began. Once the target is idle, BOOTED proves a reset.
  std::get<Connecting>(state_).needs_fresh_boot = false;
  greeter_.forget_earlier();
  rig_.send(encode({MANX_COMMAND_PAD}, options_.word_bytes) + greeter_.greet());
  greet_later();
}

void Session::on_ready() {
  port_.expect_no_hello();
  if (!rig_.on_connected(load_offset_)) return restart();
  on_new_process(fresh_token());
  if (const auto timeout = std::exchange(std::get<Connecting>(state_).unconfirmed_timeout, std::nullopt))
    schedule_.conclude(*timeout);
  run_next();
}

void Session::on_new_process(uint32_t token) {
  decoder_.expect(token);
  sequencer_.on_new_process();
  stragglers_.on_new_process();
}

void Session::run_next() {
  const std::span<const Job> jobs = schedule_.upcoming();
  if (sequencer_.select(jobs.empty() ? nullptr : jobs.data())) recorder_.reruns.begin_run();
  if (jobs.empty()) {
    report_unclaimed_reset();
    state_.emplace<Done>(Done{false});
    return;
  }
  if (auto command = sequencer_.prepare_rerun(recorder_.reruns.pass_over_arguments()))
    return send_command(std::move(*command));
  if (!sequencer_.can_reach_job()) return restart();
  if (!sequencer_.is_rerun()) attempt_start_ = now_;
  sequencer_.begin_job();
  const std::span<const Job> covered = jobs_for_command();
  if (covered.empty() || !send_ahead(jobs)) send_command(sequencer_.command(covered));
}

// Those that the next command may cover. A job that runs again does so alone, a call at a time.
std::span<const Job> Session::jobs_for_command() {
  if (sequencer_.is_rerun() || damage_.attempts() != 0 || attempt_.has_skipped_clean_up) return {};
  return schedule_.upcoming().first(options_.isolate || is_in_task_ ? 1 : schedule_.upcoming().size());
}

// Gives each test a fresh PC process, with no round trip between them. The commands for many tests are sent
// at once: run one, hand over, run the next. Each process reads its own two and exits. Whatever goes wrong
// ends in an ordinary restart, which drops the rest.
bool Session::send_ahead(std::span<const Job> jobs) {
  constexpr size_t max_bytes_ahead = 32768;  // half of what a pipe holds
  if (!options_.can_hand_over) return false;
  std::string bytes;
  uint32_t token = decoder_.counter();
  // The last test's process exits in the ordinary way, so that its status is seen.
  for (; jobs.size() > 1 && bytes.size() < max_bytes_ahead; jobs = jobs.subspan(1)) {
    if (jobs[0].is_scenario() || jobs[0].test->is_manual || jobs[0].is_from_source ||
        jobs[1].skip != Job::Skip::no)
      break;
    WireCommand run = repeatable_command(range_command(jobs.first(1), options_.hooks), jobs[0], options_);
    relocate(run);
    run.token = std::exchange(token, tokens_ahead_.emplace_back(fresh_token()));
    bytes += encode(run, options_.word_bytes) +
             encode({MANX_COMMAND_RESTART, token, 0, MANX_RESTART_HAND_OVER}, options_.word_bytes);
  }
  if (bytes.empty()) return false;
  rig_.send(bytes);
  await_start(0);
  return true;
}

void Session::relocate(WireCommand& command) const {
  for (Address* address : {&command.address, &command.setup, &command.teardown}) {
    if (*address != 0) *address += load_offset_;
  }
}

// The token continues the count, so a frame that the target sent while idle is still in order.
void Session::send_command(WireCommand command) {
  relocate(command);
  command.token = decoder_.counter();
  if (command.type == MANX_COMMAND_RUN_BATCH)
    command.setup =
        rig_.write_memory(options_.batch_buffer.first + load_offset_, encode_arguments(command)) ? 1 : 0;
  rig_.send(padding_command() + encode(command, options_.word_bytes));
  await_start(command.arguments.size());
}

void Session::await_start(size_t argument_bytes, Starting state) {
  state_ = state;
  greeter_.forget_earlier();
  const Duration on_wire = port_.time_of(argument_bytes) + port_.round_trip();
  limit_.start(timing::boot_limit(options_.timeout) + on_wire);
  next_greeting_.start(timing::start_wait(argument_bytes) + on_wire);
}

void Session::begin_call() {
  attempt_.step = sequencer_.step();
  attempt_.limit = sequencer_.limit();
  const auto* starting = std::get_if<Starting>(&state_);
  limit_.start(starting != nullptr ? starting->paused_limit.value_or(attempt_.limit) : attempt_.limit);
  next_greeting_.stop();
  port_.on_call_begun();
  has_left_no_task_ = false;
  state_ = Running();
}

void Session::on_test_frame(const Frame& frame) {
  if (frame.ends_call() && is<Running, Overdue>()) {
    on_call_ended(frame.type);
  } else if (frame.is_value() || frame.is_event()) {
    ++attempt_.message_frames;
    frame.is_value() ? recorder_.add_value(frame) : on_event(frame);
  } else if (frame.type == MANX_FRAME_STARTED && is<Starting>()) {
    begin_call();
  } else if (frame.type == MANX_FRAME_WAITING) {
    on_waiting(frame);
  } else if (frame.type == MANX_FRAME_HALTED) {
    on_halt(frame);
  } else {
    on_damage("a frame came out of turn");
  }
}

void Session::on_event(const Frame& frame) {
  const auto words = decode_words<wire::Event<uint64_t>>(frame.payload, options_.word_bytes);
  CheckEvent event{words.site - load_offset_,
                   static_cast<ManxCheck>(words.check & 63),
                   recorder_.take_values(),
                   {},
                   attempt_.step,
                   now_};
  witness_.on_event(decoder_.counter());
  if (event.check == MANX_IS_STRAGGLER_WAIT) return on_straggler_wait(event);
  if (look_ahead_.is_running()) {
    if (frame.type != MANX_FRAME_NOTED || event.check != MANX_IS_MESSAGE) on_trouble_ahead();
    return;
  }
  const Stragglers::Claim claim = stragglers_.claim_event(frame.type, event, attempt_);
  if (claim == Stragglers::Claim::held) on_straggler_failed();
  if (claim != Stragglers::Claim::none) return;
  if (frame.type != MANX_FRAME_NOTED || !is_question(event.check))
    return recorder_.add_event(frame.type, std::move(event), job(), rig_);
  recorder_.add_event(frame.type, event, job(), rig_);
  on_question(event);
}

void Session::on_straggler_wait(const CheckEvent& event) {
  const Duration limit = timing::boot_limit(options_.timeout);
  if (is<Running>()) limit_.start(limit);
  if (event.values.empty() || job() == nullptr) return;
  const Value& value = event.values[0];
  if (value.kind == MANX_KIND_TEXT) {
    if (is<Overdue>()) return on_hang();
    if (!is<Running>()) return on_damage("a question came out of turn");
    const wire::LongerWait wait = look_ahead_.answer(attempt_.failure_count != 0);
    send_answer(MANX_ANSWER_YES, std::bit_cast<uint64_t>(wait), {limit});
  } else if (value.kind == MANX_KIND_UNSIGNED) {
    look_ahead_.on_second(load<uint32_t>(value.bytes));
  } else {
    has_left_no_task_ = load<uint8_t>(value.bytes) == 0;
    if (!has_left_no_task_) rig_.on_left_at_work(*job());
  }
}

void Session::on_waiting(const Frame& frame) {
  // The target would answer the greeting that is on its way, although the test is at work.
  if (is<Overdue>()) return on_hang();
  witness_.on_waiting(frame.payload);
  greeter_.forget_earlier();
  rig_.send(bytes_of(wire::receipt_for(frame.sequence)));
}

void Session::on_question(const CheckEvent& question) {
  // A test that is already over its limit gets no more time.
  if (is<Overdue>()) return on_hang();
  // The target would take the commands that wait for its successors.
  if (!is<Running>() || !tokens_ahead_.empty()) return on_damage("a question came out of turn");

  const Starting paused{limit_.left(now_)};
  Reruns& reruns = recorder_.reruns;
  Reply reply;
  if (reruns.is_replaying()) {
    reply = reruns.repeat_answer();
  } else {
    Capture output = std::exchange(attempt_.output, reruns.whole_output(attempt_));
    reply = options_.ask(*job(), question, attempt_);
    attempt_.output = std::move(output);
    if (!attempt_.expectation) reruns.keep_answer(reply);
  }
  recorder_.add_reply(reply);
  const ManxAnswer answer = reply.operator_abort ? MANX_ANSWER_LEAVE
                            : reply.is_yes       ? MANX_ANSWER_YES
                                                 : MANX_ANSWER_NO;
  send_answer(answer, std::bit_cast<uint64_t>(reply.number), paused);
}

void Session::send_answer(ManxAnswer answer, uint64_t bits, Starting paused) {
  rig_.send(encode({MANX_COMMAND_ANSWER, decoder_.counter(), 0, answer, bits & UINT32_MAX, bits >> 32},
                   options_.word_bytes));
  await_start(0, paused);
}

void Session::on_call_ended(uint8_t type) {
  stragglers_.on_call_ended(job()->name());
  if (is<Overdue>()) {
    if (look_ahead_.is_running()) return on_trouble_ahead();
    attempt_.crash.cause = "it ended too late to be found at work";
    conclude(Attempt::Ending::timed_out);
    return restart();
  }
  const bool goes_on = sequencer_.end_call(type != MANX_FRAME_ENDED);
  if (sequencer_.finish_preparation()) return run_next();
  recorder_.miss_expectation();
  // A jump skips clean-up, and in C++ destructors. Only a SKIP in C is trusted to have left nothing behind.
  const bool has_failed = attempt_.failure_count != 0;
  attempt_.has_skipped_clean_up |=
      type == MANX_FRAME_CANNOT_UNWIND || (type == MANX_FRAME_LEFT && (has_failed || job()->test->is_cpp));

  const bool ends_early = has_failed || attempt_.skip || attempt_.operator_abort;
  if (goes_on && ends_early && sequencer_.has_next_stage()) return on_damage("a step began out of turn");
  if (type != MANX_FRAME_CANNOT_UNWIND && sequencer_.next_stage(ends_early))
    return goes_on ? begin_call() : send_command(sequencer_.command(jobs_for_command()));
  if (type == MANX_FRAME_ENDED && !has_failed && sequencer_.next_open_step()) return run_next();
  on_job_ended(goes_on);
}

void Session::on_job_ended(bool goes_on) {
  const Job* following = goes_on ? sequencer_.following_job() : nullptr;
  const bool was_rerun = sequencer_.is_rerun();
  const bool was_aborted = attempt_.operator_abort.has_value();
  const bool has_skipped_clean_up =
      attempt_.has_skipped_clean_up || (is_in_task_ && !has_left_no_task_ && !job()->stays_open);
  conclude(Attempt::Ending::proved);
  if (!tokens_ahead_.empty()) {
    on_new_process(tokens_ahead_.front());
    tokens_ahead_.pop_front();
    if (tokens_ahead_.empty()) return run_next();
    sequencer_.go_on_with(job() + 1);
    return await_start(0);
  }
  if (goes_on) {
    // The target has gone on with its command, which the schedule may no longer want.
    if (was_aborted || schedule_.upcoming().data() != following) return restart();
    sequencer_.go_on_with(following);
    return begin_call();
  }
  const bool exits = options_.ends_by_exiting && (schedule_.upcoming().empty() || options_.isolate);
  if (exits && !has_skipped_clean_up) {
    sequencer_.select(nullptr);
    send_command({MANX_COMMAND_RESTART});
    state_ = Exiting();
    attempt_.limit = timing::boot_limit(options_.timeout);
    return next_greeting_.stop();
  }
  // What was set up for a statement that was passed over, such as a watchdog, must not reach the next test.
  has_skipped_clean_up || options_.isolate || (was_rerun && !sequencer_.has_open_steps()) ? restart()
                                                                                          : run_next();
}

void Session::complete_attempt(Attempt::Ending ending) {
  stragglers_.on_concluded();
  // What may have gone wrong on a damaged link is not wiped out by a pass on a fresh target.
  if (const char* objection =
          ending == Attempt::Ending::proved ? damage_.objection(attempt_.message_frames) : nullptr) {
    ending = Attempt::Ending::unknown;
    attempt_.trouble = objection;
  }
  attempt_.ending = ending;
  const bool stays_open = job() != nullptr && job()->stays_open && ending == Attempt::Ending::proved &&
                          verdict_of(attempt_) == Verdict::pass && !recorder_.reruns.is_replaying();
  recorder_.reruns.complete(attempt_, stays_open);
  sequencer_.on_concluded(stays_open);
  attempt_.time = now_ - std::exchange(attempt_start_, now_);
  damage_ = {};
  look_ahead_ = {};
  if (ending != Attempt::Ending::unknown) errors_in_a_row_ = 0;
}

void Session::conclude(Attempt::Ending ending) {
  complete_attempt(ending);
  schedule_.conclude(attempt_);
  attempt_ = {};
}

}  // namespace manx
