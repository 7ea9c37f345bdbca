#include "run/spread.hpp"

#include <manx/fork_server.h>

#include <chrono>
#include <mutex>
#include <utility>

#include "run/job_queue.hpp"
#include "support/ci_log.hpp"
#include "support/parallel.hpp"
#include "system/turn.hpp"

namespace manx {
namespace {

// There is one of a real board, one person, and one process of an image that was started by hand.
bool can_spread(const Board& board, const RunSettings& settings) {
  return (board.launcher == Board::Launcher::process || board.launcher == Board::Launcher::qemu) &&
         settings.person == nullptr && environment_value(MANX_ATTACHED_VARIABLE).empty();
}

class SpreadRun {
 public:
  SpreadRun(const ImageRun& run, const RunSettings& settings, EventStream& events)
      : run_(run),
        settings_(settings),
        events_(events),
        spread_(*run.spread),
        queue_(run.plan.size(), spread_.max_targets, spread_.layout) {}

  void run() {
    const size_t count = queue_.target_count();
    run_in_parallel(count, static_cast<unsigned>(count), [this](size_t target) {
      // No other target may run the jobs that a layout gives to this one.
      if (target == 0 || !spread_.layout.empty()) return run_target(target);
      while (has_jobs_for(target)) {
        if (!spread_.free_cores->try_acquire_for(std::chrono::milliseconds(5))) continue;
        run_target(target);
        spread_.free_cores->release();
      }
    });
    spread_.layout = queue_.layout();
  }

 private:
  bool has_jobs_for(size_t target) {
    const Turn turn(turns_);
    return queue_.has_jobs_for(target);
  }

  // A target that cannot go on takes the jobs that are left, and reports them as not run.
  void run_target(size_t target) {
    const Turn turn(turns_);
    RunSettings own = settings_;
    own.repetition.take_jobs = [this, target] { return queue_.take(target, Clock::now()); };
    own.amend = [this](Result& result) {
      if (result.test == "(exit)" && std::exchange(has_reported_exit_, true)) return false;
      return !settings_.amend || settings_.amend(result);
    };
    ImageRunner(run_, own, events_).run_rest();
  }

  const ImageRun& run_;
  const RunSettings& settings_;
  EventStream& events_;
  Spread& spread_;
  std::mutex turns_;
  JobQueue queue_;
  bool has_reported_exit_ = false;
};

}  // namespace

void run_independent_jobs(const ImageRun& run, const RunSettings& settings, EventStream& events) {
  if (run.spread != nullptr && can_spread(run.board, settings)) {
    SpreadRun(run, settings, events).run();
  } else {
    ImageRunner(run, settings, events).run_rest();
  }
}

}  // namespace manx
