#include "launch/image_run.hpp"

#include <sys/random.h>

#include <thread>

#include "launch/interruption.hpp"
#include "launch/launched_rig.hpp"
#include "session/session.hpp"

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
    std::this_thread::sleep_for(std::chrono::microseconds(50));
}

void pump(Session& session, LaunchedRig& rig, EventStream& events) {
  std::string bytes;
  while (!session.done() && !was_interrupted()) {
    events.waiting(session.running_test());
    let_bytes_gather(session, bytes.size());
    const std::optional<Death> death = rig.link().receive(bytes, session.deadline());
    const uint64_t restarts = session.restart_count();
    if (!bytes.empty()) session.on_bytes(bytes, Clock::now());
    if (death && !session.done() && restarts == session.restart_count())
      session.on_death(rig.examiner().examine_death(*death), Clock::now());
    if (!session.done()) session.on_tick(Clock::now());
  }
}

}  // namespace

void run_image(const ImageRun& run, const RunSettings& settings, EventStream& events) {
  LaunchedRig rig(run.image, run.board);
  Schedule schedule(
      run.plan, run.board.name, settings.repetition,
      [&](const Job& job, const Attempt& attempt, Result& result) {
        rig.judge().judge(job, attempt, result);
      },
      [&](Result& result) {
        result.image = run.index;
        events.result(result);
      });
  Session session(schedule, rig,
                  {.word_bytes = run.image.elf().word_bytes(),
                   .anchor = run.image.anchor(),
                   .timeout = settings.timeout,
                   .isolate = settings.isolate,
                   .ends_by_exiting = run.board.launcher == Board::Launcher::process,
                   .token_seed = random_seed()});
  try {
    if (!schedule.upcoming().empty() && !was_interrupted()) {
      session.start(rig.launcher().start());
      pump(session, rig, events);
    }
    session.abandon("the run was interrupted", false);
  } catch (const RigError& error) {
    const std::string_view message = error.what();
    const bool rig_failed = !was_interrupted();
    if (rig_failed) events.problem({run.index, std::string(message)});
    const std::string_view cause =
        message.substr(0, message.find('\n')).substr(std::string_view("error: ").size());
    session.abandon(rig_failed ? std::string(cause) : "the run was interrupted", rig_failed);
  }
  events.count_wire_bytes(rig.link().byte_count());
}

}  // namespace manx
