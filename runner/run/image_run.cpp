#include "run/image_run.hpp"

#include <manx/fork_server.h>
#include <sys/random.h>

#include <csignal>
#include <thread>

#include <utility>
#include "run/target_rig.hpp"
#include "session/session.hpp"
#include "support/text.hpp"
#include "system/awake_clock.hpp"
#include "system/interruption.hpp"
#include "system/text_file.hpp"

namespace manx {
namespace {

uint64_t random_seed() {
  uint64_t seed = 0;
  if (getrandom(&seed, sizeof seed, 0) != sizeof seed)
    throw RigError("cannot get random bytes: " + system_reason(), "");
  return seed;
}

// A reader that is always waiting must be woken for every frame, which costs the target more than the
// frame does. While many tests are under way, letting bytes gather is faster.
void let_bytes_gather(const Session& session, size_t last_count) {
  if (session.tests_under_way() > 32 && last_count < 4096)
    std::this_thread::sleep_for(std::chrono::microseconds(200));
}

// A test that stands at a breakpoint is not hung, and a Ctrl-C is then meant for the debugger.
bool serves_debugged_image() {
  if (getenv(MANX_ATTACHED_VARIABLE) == nullptr ||
      contains(read_file(std::string("/proc/") + getenv(MANX_ATTACHED_VARIABLE) + "/status"),
               "TracerPid:\t0"))
    return false;
  signal(SIGINT, SIG_IGN);
  return true;
}

SessionOptions session_options(const ImageRun& run, const RunSettings& settings, Judge& judge) {
  const bool is_process = run.board.launcher == Board::Launcher::process;
  const auto ask = [&settings, &judge](const Job& job, const CheckEvent& question, const Attempt& so_far) {
    if (settings.person != nullptr)
      return settings.person->ask(job, question.check, judge.text_of_question(question), so_far);
    return Reply{.operator_abort = OperatorAbort{OperatorAbort::Kind::skip,
                                                 "it asks a question: run with --manual or --answers"}};
  };
  std::set<std::string> hooks = settings.hooks;
  if (PlatformLimits(settings.host_checks.limits, run.board.name).hold("stack")) hooks.insert("stack");
  return {.word_bytes = run.image.elf().word_bytes(),
          .anchor = run.image.anchor(),
          .timeout = settings.timeout,
          .isolate = settings.isolate,
          .ends_by_exiting = is_process && !settings.plan_may_grow,
          .has_time_limits = !serves_debugged_image(),
          .can_hand_over = is_process && settings.isolate && getenv(MANX_ATTACHED_VARIABLE) == nullptr,
          .token_seed = random_seed(),
          .hooks = Hooks(run.image, hooks),
          .pass_over_entry = Hooks::pass_over_entry(run.image),
          .ask = ask};
}

}  // namespace

ImageRunner::ImageRunner(const ImageRun& run, const RunSettings& settings, EventStream& events)
    : index_(run.index),
      settings_(settings),
      events_(events),
      rig_(std::make_unique<TargetRig>(run.image, run.board, settings.observers)),
      inspection_(settings.host_checks, run.image, run.board.name, rig_->judge()),
      schedule_(
          run.plan, run.board.name, settings.repetition,
          [this](const Job& job, const Attempt& attempt, Result& result) {
            if (settings_.observe) settings_.observe(attempt);
            if (settings_.person != nullptr) settings_.person->on_attempt_concluded();
            rig_->judge().judge(job, attempt, result);
            inspection_.inspect(job, attempt, result);
            for (const auto& inspector : rig_->inspectors()) inspector->on_attempt(job, attempt, result);
            rig_->judge().add_source_checksums(result);
          },
          [this](Result& result) {
            result.image = index_;
            if (!settings_.amend || settings_.amend(result)) events_.result(result);
            // A failure must be on the screen before the next question is.
            if (settings_.person != nullptr) events_.waiting("");
          }),
      session_(std::make_unique<Session>(schedule_, *rig_, session_options(run, settings, rig_->judge()))) {}

ImageRunner::~ImageRunner() {
  events_.count_wire_bytes(rig_->link().byte_count());
  for (const auto& inspector : rig_->inspectors()) {
    try {
      inspector->on_finish();
    } catch (const Error& error) {
      events_.problem({index_, error.what()});
    }
  }
}

void ImageRunner::pump() {
  Session& session = *session_;
  std::string bytes;
  while (!session.done() && !was_interrupted()) {
    events_.waiting(session.running_test());
    let_bytes_gather(session, bytes.size());
    const std::optional<Death> death = rig_->link().receive(bytes, to_steady(session.deadline()));
    const uint64_t restarts = session.restart_count();
    if (!bytes.empty()) session.on_bytes(bytes, awake_now());
    if (death && !session.done() && restarts == session.restart_count())
      session.on_death(rig_->examine_death(*death), awake_now());
    if (!session.done()) session.on_tick(awake_now());
  }
}

bool ImageRunner::run_rest() {
  const auto has_stopped = [&] {
    return was_interrupted() || (settings_.person != nullptr && settings_.person->has_stopped());
  };
  try {
    if (!schedule_.upcoming().empty() && !has_stopped()) {
      std::exchange(has_started_, true) ? session_->resume(awake_now())
                                        : session_->start(rig_->launcher().start());
      pump();
    }
    if (!has_stopped()) return true;
  } catch (const RigError& error) {
    const std::string_view message = error.what();
    if (!was_interrupted()) {
      events_.problem({index_, std::string(message)});
      session_->abandon(
          std::string(message.substr(0, message.find('\n')).substr(std::string_view("error: ").size())),
          true);
      return false;
    }
  }
  session_->abandon(was_interrupted() ? "the run was interrupted" : "the operator stopped the run", false);
  return false;
}

void run_image(const ImageRun& run, const RunSettings& settings, EventStream& events) {
  ImageRunner(run, settings, events).run_rest();
}

}  // namespace manx
