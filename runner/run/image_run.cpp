#include "run/image_run.hpp"

#include <manx/detail/probes.h>
#include <manx/fork_server.h>

#include <thread>

#include <fmt/format.h>
#include <bit>
#include <random>
#include <utility>
#include "run/parts_run.hpp"
#include "run/spread.hpp"
#include "run/target_rig.hpp"
#include "session/session.hpp"
#include "support/text.hpp"
#include "system/awake_clock.hpp"
#include "system/interruption.hpp"
#include "system/text_file.hpp"
#include "verdict/verdict.hpp"

namespace manx {
namespace {

uint64_t random_seed() {
  std::random_device device("/dev/urandom");
  return uint64_t{device()} << 32 | device();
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
  ignore_control_c();
  return true;
}

SessionOptions session_options(const ImageRun& run, const RunSettings& settings,
                               FailureFormatter& formatter) {
  const bool is_process = run.board.launcher == Board::Launcher::process;
  const auto ask = [&settings, &formatter](const Job& job, const CheckEvent& question,
                                           const Attempt& so_far) {
    // The probes also ask while an image lists its tests.
    if (question.values.size() == 1 && question.values[0].bytes == MANX_PROBES_QUESTION)
      return Reply{.number =
                       std::bit_cast<double>(settings.instruct_probes ? settings.instruct_probes(job) : 0)};
    if (settings.person != nullptr)
      return settings.person->ask(job, question.check, formatter.text_of_question(question), so_far);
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
          .can_hand_over = is_process && settings.isolate && !settings.instruct_probes &&
                           getenv(MANX_ATTACHED_VARIABLE) == nullptr,
          .isolates_tasks = !settings.plan_may_grow,
          .token_seed = random_seed(),
          .hooks = Hooks(run.image, hooks),
          .pass_over_entry = Hooks::pass_over_entry(run.image),
          .batch_entry = Hooks::batch_entry(run.image),
          .batch_buffer = run.image.batch_buffer(),
          .ask = ask};
}

std::shared_ptr<TargetRig> rig_for(const ImageRun& run, const RunSettings& settings) {
  if (settings.kept_rig == nullptr)
    return std::make_shared<TargetRig>(run.image, run.board, settings.observers);
  std::shared_ptr<TargetRig>& kept = *settings.kept_rig;
  if (kept && &kept->image() != &run.image) kept.reset();
  if (!kept) kept = std::make_shared<TargetRig>(run.image, run.board);
  kept->set_observers(settings.observers);
  return kept;
}

}  // namespace

ImageRunner::ImageRunner(const ImageRun& run, const RunSettings& settings, EventStream& events)
    : index_(run.index),
      image_(run.image),
      plan_(run.plan),
      settings_(settings),
      events_(events),
      rig_(rig_for(run, settings)),
      host_checks_(settings.host_checks, run.image, run.board.name, rig_->formatter()),
      schedule_(
          run.plan, run.board.name, settings.repetition,
          [this](const Job& job, const Attempt& seen, Result& result) {
            std::optional<Attempt> ended;
            if (settings_.ends_well && settings_.ends_well(seen))
              ended.emplace(seen).ending = Attempt::Ending::proved;
            const Attempt& attempt = ended ? *ended : seen;
            if (settings_.observe) settings_.observe(attempt);
            if (settings_.person != nullptr) settings_.person->on_attempt_concluded();
            judge(attempt, result);
            rig_->formatter().describe(job, attempt, result);
            host_checks_.check(job, attempt, result);
            for (const auto& observer : rig_->observers()) observer->on_attempt(job, attempt, result);
            rig_->formatter().add_source_checksums(result);
          },
          [this](Result& result) {
            result.image = index_;
            if (!settings_.amend || settings_.amend(result)) events_.result(result);
            // A failure must be on the screen before the next question is.
            if (settings_.person != nullptr) events_.waiting("");
          }),
      session_(
          std::make_unique<Session>(schedule_, *rig_, session_options(run, settings, rig_->formatter()))) {
  if (settings.isolate) rig_->target().control().prepare_to_clear();
}

ImageRunner::~ImageRunner() {
  events_.count_wire_bytes(rig_->target().byte_count());
  for (const auto& observer : rig_->observers()) {
    try {
      observer->on_finish();
    } catch (const Error& error) {
      events_.problem({index_, error.what(), cause_of(error)});
    }
  }
}

void ImageRunner::pump() {
  Session& session = *session_;
  std::string bytes;
  while (!session.done() && !was_interrupted()) {
    events_.waiting(session.running_test());
    let_bytes_gather(session, bytes.size());
    // A listener may have put off a write.
    const Instant deadline =
        std::min(to_steady(session.deadline()), Clock::now() + std::chrono::milliseconds(100));
    if (const std::optional<Termination> end = rig_->target().receive(bytes, deadline))
      session.on_termination(rig_->analyze(*end), awake_now());
    if (!bytes.empty()) session.on_bytes(bytes, awake_now());
    if (!session.done()) session.on_tick(awake_now());
  }
}

bool ImageRunner::run_rest() {
  const auto has_stopped = [&] {
    return was_interrupted() || (settings_.person != nullptr && settings_.person->has_stopped()) ||
           !settings_.repetition.reason_to_stop().empty();
  };
  try {
    refuse_tests_of_other_parts(image_, plan_);
    if (!schedule_.upcoming().empty() && !has_stopped()) {
      std::exchange(has_started_, true) ? session_->resume(awake_now())
                                        : session_->start(rig_->target().start());
      pump();
    }
    if (!has_stopped()) return true;
  } catch (const RigError& error) {
    if (!was_interrupted()) {
      events_.problem({index_, error.what(), cause_of(error)});
      session_->abandon(error.summary(), true);
      return false;
    }
  }
  const std::string reason(was_interrupted() ? "the run was interrupted"
                                             : settings_.repetition.reason_to_stop());
  session_->abandon(reason.empty() ? "the operator stopped the run" : reason, false);
  return false;
}

void run_image(const ImageRun& run, const RunSettings& settings, EventStream& events) {
  if (!run.image.parts().empty()) return run_parts(run, settings, events);
  for (const Framework* framework : run.image.frameworks()) {
    if (framework->run(run, settings, events)) return;
  }
  run_independent_jobs(run, settings, events);
}

void list_dispatched_tests(Image& image, const std::function<Board()>& board, bool must_be_whole) {
  if (!image.dispatcher()) return;
  Board for_listing = board();
  for_listing.may_attach = false;
  const Listing listing = image.dispatcher()->framework->list(image, for_listing);
  if (listing.trouble && must_be_whole) {
    throw RigError(fmt::format("cannot list the tests of {}: {}", image.path(), *listing.trouble),
                   "run it with no selection, to see where it goes wrong");
  }
  refuse_changed_image(image);
  image.add_listed_tests(listing.tests);
}

}  // namespace manx
