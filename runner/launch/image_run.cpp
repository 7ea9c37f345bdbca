#include "launch/image_run.hpp"

#include <fmt/core.h>
#include <sys/random.h>

#include <thread>

#include "judge/judge.hpp"
#include "launch/examiner.hpp"
#include "launch/interruption.hpp"
#include "session/session.hpp"
#include "support/text.hpp"

namespace manx {
namespace {

class LaunchedRig : public Rig {
 public:
  LaunchedRig(const Image& image, const Board& board)
      : image_(image),
        launcher_(make_launcher(image, board)),
        link_(*launcher_, image.elf().word_bytes()),
        debug_info_(image.elf()),
        judge_(image, debug_info_),
        examiner_(image, debug_info_, *launcher_, link_) {}

  Launcher& launcher() { return *launcher_; }
  Link& link() { return link_; }
  Judge& judge() { return judge_; }
  Examiner& examiner() { return examiner_; }

  void send(std::string_view bytes) override { link_.send(bytes); }
  bool restart() override { return launcher_->restart(); }
  std::string format_note(const CheckEvent& note) override { return judge_.format_note(note); }

  void on_connected(Address load_offset) override {
    if (!launcher_->may_be_stale() || std::exchange(build_is_checked_, true)) return;
    const auto is_on_target = [&](const Segment& segment) {
      const auto* bytes = reinterpret_cast<const uint8_t*>(segment.bytes.data());
      return link_.digest_memory(segment.address + load_offset, segment.bytes.size()) ==
             manx_wire_crc(wire::Command<uint32_t>::crc_seed, bytes, segment.bytes.size());
    };
    if ((image_.elf().is_arm() && load_offset != 0) ||
        !std::ranges::all_of(image_.elf().constant_segments(), is_on_target)) {
      throw RigError(fmt::format("the board is not running {}: its firmware is another build", image_.path()),
                     "flash that file, or pass the file that is on the board");
    }
  }

  Crash examine(const std::optional<Halt>& halt, const Capture& output) override {
    return halt ? examiner_.examine_halt(*halt, output) : examiner_.examine_hang();
  }

  RigError silence(Duration waited, const Capture& heard) override {
    const Crash hang = examiner_.examine_hang();
    std::string text = fmt::format("the target did not say hello within {}", format_duration(waited));
    for (const StackFrame& frame : hang.backtrace) text += "\n    " + describe(frame);
    const std::string printed = heard.text() + hang.unsent_output;
    text += printed.empty() ? "\n  it printed nothing" : "\n  it printed:\n" + indent(printed, "    | ");
    return {trim(text), launcher_->advice_on_silence()};
  }

 private:
  const Image& image_;
  std::unique_ptr<Launcher> launcher_;
  Link link_;
  DebugInfo debug_info_;
  Judge judge_;
  Examiner examiner_;
  bool build_is_checked_ = false;
};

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
