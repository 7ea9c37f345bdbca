#include "tools/mutate/trial/tested_image.hpp"

#include <algorithm>
#include <atomic>
#include <utility>

#include "report/result_text.hpp"
#include "run/target_rig.hpp"
#include "support/text.hpp"

namespace manx::mutate {
namespace {

class OutcomeListener : public Listener {
 public:
  OutcomeListener(Outcome& outcome, std::atomic<bool>& has_ended)
      : outcome_(outcome), has_ended_(has_ended) {}

  void on_start(const RunStart& /*start*/) override {}
  void on_finish(const Summary& /*summary*/) override {}
  void on_problem(const Problem& problem) override { end(Outcome::Kind::troubled, "", problem.message); }

  void on_result(const Result& result) override {
    if (result.verdict != Verdict::pass && result.verdict != Verdict::skip) {
      end(is_unproved(result.verdict)          ? Outcome::Kind::troubled
          : result.verdict == Verdict::timeout ? Outcome::Kind::hung
                                               : Outcome::Kind::failed,
          result.test, headline(result));
    }
    if (result.verdict == Verdict::not_run) return;
    // The name may be part of a job, which goes with the run.
    outcome_.results.emplace_back(result).test = intern(std::string(result.test));
  }

 private:
  void end(Outcome::Kind kind, std::string_view test, std::string reason) {
    if (has_ended_.exchange(true)) return;
    outcome_.kind = kind;
    outcome_.test = test;
    outcome_.reason = std::move(reason);
  }

  Outcome& outcome_;
  std::atomic<bool>& has_ended_;
};

class CrashWatch : public AttemptObserver {
 public:
  explicit CrashWatch(bool& has_stopped) : has_stopped_(has_stopped) {}
  void on_stopped(const ReadMemory& /*read*/, Address /*load_offset*/) override { has_stopped_ = true; }
  void on_attempt(const Job& /*job*/, const Attempt& /*attempt*/, Result& /*result*/) override {}

 private:
  bool& has_stopped_;
};

// To list them again would run the copy, which a mutant may keep from starting.
std::vector<ListedTest> listed_tests_of(const Image& image) {
  std::vector<const Test*> tests;
  for (const Test& test : image.tests()) {
    if (test.listed_place != 0 || test.listed_key) tests.push_back(&test);
  }
  std::ranges::stable_sort(tests, {}, &Test::listed_place);
  std::vector<ListedTest> listed;
  listed.reserve(tests.size());
  for (const Test* test : tests)
    listed.push_back({std::string(test->name), std::string(test->file), test->line, test->listed_key});
  return listed;
}

}  // namespace

TestedImage::TestedImage(const Image& image, const Board& board, Plan plan, const RunSettings& settings,
                         KeptTarget& target)
    : image_(&image), board_(board), plan_(std::move(plan)), settings_(settings), target_(target) {}

TestedImage::TestedImage(const TestedImage& original, const std::string& path)
    : own_image_(std::make_unique<Image>(path)),
      image_(own_image_.get()),
      board_(original.board_),
      plan_(original.plan_),
      settings_(original.settings_),
      target_(original.target_) {
  own_image_->add_listed_tests(listed_tests_of(original.image()));
  for (Job& job : plan_) {
    job.test = twin_of(*job.test);
    for (Step& step : job.steps) step.test = twin_of(*step.test);
  }
}

TestedImage::~TestedImage() {
  if (target_ && (&target_->image() == image_ || !image_->parts().empty())) target_.reset();
}

const Test* TestedImage::twin_of(const Test& test) {
  const Test* twin = image_->find(test.name);
  if (twin == nullptr) {
    throw InputError(test.place(), std::string(test.name) + " is missing from the mutated copy of its image",
                     "build the image again");
  }
  if (!twin->options->timeout && !twin->options->stack_bytes) return twin;
  TestOptions& options = options_.emplace_back(*twin->options);
  options.timeout.reset();
  options.stack_bytes.reset();
  tests_.emplace_back(*twin).options = &options;
  return &tests_.back();
}

Outcome TestedImage::run(const RunRequest& request) {
  Plan plan;
  for (const size_t job : request.jobs) plan.push_back(plan_[job]);
  Outcome outcome;
  std::atomic<bool> has_ended = false;
  bool has_stopped = false;
  bool has_asked = false;
  EventStream events;
  events.add(std::make_unique<OutcomeListener>(outcome, has_ended));

  RunSettings settings = settings_;
  settings.timeout = request.time_limit;
  settings.kept_rig = &target_;
  if (request.stops_at_failure) settings.repetition.must_stop = &has_ended;
  settings.instruct_probes = [&](const Job& /*job*/) {
    has_asked = true;
    return uint64_t{request.step_limit} << 32 | request.mutant;
  };
  settings.observers.emplace_back([&](const Image& /*image*/, const Board& /*board*/) {
    return std::make_unique<CrashWatch>(has_stopped);
  });
  settings.observers.push_back(
      instrument::read_probes([&](const Image& image, const Job& job, const Attempt& attempt,
                                  const Result* result, instrument::ProbeData data) {
        for (const std::string& bytes : data.during)
          outcome.is_endless_loop |= !has_ended && load<ManxMutantReport>(bytes).is_over_limit != 0;
        if (request.take_data) request.take_data(image, job, attempt, result, std::move(data));
      }));
  run_image({0, *image_, board_, plan}, settings, events);

  if (target_) target_->set_observers({});
  if (outcome.kind == Outcome::Kind::failed && outcome.is_endless_loop) outcome.kind = Outcome::Kind::hung;
  if (outcome.kind == Outcome::Kind::troubled) {
    target_.reset();
    if (has_stopped && !has_asked && outcome.results.empty()) outcome.kind = Outcome::Kind::did_not_start;
  }
  return outcome;
}

}  // namespace manx::mutate
