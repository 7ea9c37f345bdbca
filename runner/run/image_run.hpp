// image_run.hpp: runs one image's plan. This is the thin loop that owns the target and the clock.
#pragma once
#include <set>

#include <deque>
#include <functional>
#include <memory>
#include "events/event_stream.hpp"
#include "host_checks/host_checks.hpp"
#include "plan/plan.hpp"
#include "run/observer.hpp"
#include "session/schedule.hpp"

namespace manx {

class TargetRig;
class Session;
struct Spread;

// Whoever answers the questions of manual tests.
class Operator {
 public:
  virtual ~Operator() = default;
  virtual Reply ask(const Job& job, ManxCheck kind, const std::string& question, const Attempt& so_far) = 0;
  // The answers so far are spent. Until then an attempt may start over, as after damage on the link.
  virtual void on_attempt_concluded() = 0;
  [[nodiscard]] virtual bool has_stopped() const = 0;
};

struct RunSettings {
  Duration timeout = std::chrono::seconds(10);
  bool isolate = false;
  Repetition repetition;
  Operator* person = nullptr;
  bool plan_may_grow = false;
  std::set<std::string> hooks;  // those that run only when asked for: "coverage" and "stack"
  HostCheckSettings host_checks;
  std::vector<MakeObserver> observers;
  // Picks the attempts that hung only after their test was over, and so count as ended.
  std::function<bool(const Attempt&)> ends_well;
  // Sees each attempt before it is judged.
  std::function<void(const Attempt&)> observe;
  // May change each result, through verdict/verdict.hpp. Returns whether it is to be reported.
  std::function<bool(Result&)> amend;
  // For an instrumented image, whose probes ask before each test what they are to do.
  std::function<uint64_t(const Job&)> instruct_probes;
  // Keeps a target from one run of an image to the next, which then only restarts it.
  std::shared_ptr<TargetRig>* kept_rig = nullptr;
};

struct ImageRun {
  size_t index;  // in RunStart::images
  const Image& image;
  const Board& board;
  const Plan& plan;  // if it grows, it must not move
  // The user left no test out, though the plan may be one shard, or one test of CTest's.
  bool is_all_wanted = false;
  Spread* spread = nullptr;  // with --parallel
};

// Destroying it leaves no process behind.
class ImageRunner {
 public:
  ImageRunner(const ImageRun& run, const RunSettings& settings, EventStream& events);
  ImageRunner(const ImageRunner&) = delete;
  ~ImageRunner();

  // Gives each job that has no result yet its result, whatever goes wrong. Returns false if the rig
  // failed or the run was stopped, after which nothing more can run.
  bool run_rest();

 private:
  void pump();

  size_t index_;
  const Image& image_;
  const Plan& plan_;
  const RunSettings& settings_;
  EventStream& events_;
  std::shared_ptr<TargetRig> rig_;
  HostChecks host_checks_;
  Schedule schedule_;
  std::unique_ptr<Session> session_;
  bool has_started_ = false;
};

// As the image's frameworks want it run.
void run_image(const ImageRun& run, const RunSettings& settings, EventStream& events);

// If the image has a dispatcher, this runs it, and adds the tests that it lists.
// With `must_be_whole`, a listing that went wrong throws RigError. Otherwise a run will show the trouble.
void list_dispatched_tests(Image& image, const std::function<Board()>& board, bool must_be_whole);

}  // namespace manx
