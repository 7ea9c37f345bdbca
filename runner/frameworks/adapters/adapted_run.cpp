#include "frameworks/adapters/adapted_run.hpp"

#include <fmt/format.h>
#include <manx/detail/adapter_requests.h>

#include <algorithm>
#include <cstddef>
#include <memory>
#include <optional>
#include <set>
#include <string_view>
#include <utility>

#include "run/plan_copy.hpp"
#include "run/spread.hpp"
#include "verdict/verdict.hpp"

namespace manx {
namespace {

// As the session names a crash in an exit handler.
constexpr std::string_view exit_name = "(exit)";

bool is_adapted(const Job& job) { return job.skip == Job::Skip::no && job.test->listed_key; }

// A target cannot know that no more tests of a suite will come, so its requests say so. Each gets `bits` too.
Plan with_requests(Plan plan, uint64_t bits) {
  const Suite* next = nullptr;
  for (auto job = plan.rbegin(); job != plan.rend(); ++job) {
    if (!is_adapted(*job)) continue;
    const bool ends_suite = std::exchange(next, job->test->suite) != job->test->suite;
    job->arguments = adapter_request(job->test->listed_key.value_or(0) | bits |
                                     (ends_suite ? uint64_t{MANX_ADAPTER_ENDS_SUITE} : 0));
  }
  return plan;
}

bool is_turn(const CheckEvent& announcement) { return announcement.values.empty(); }

// Firmware often ends its main with an endless loop. The target announces each return to main, and each time
// that it leaves main again.
bool has_only_idled(const Attempt& attempt) {
  return attempt.ending == Attempt::Ending::timed_out && !attempt.expectation &&
         std::ranges::count_if(attempt.announcements, is_turn) % 2 == 1;
}

// What the attempts of a run have shown.
struct ProgramHistory {
  bool has_run_tests = false;  // of the library, to their end
  bool has_lost_state = false;
  std::set<std::string_view> failed;
  std::set<std::string_view> crashed;
};

class ProgramObserver : public AttemptObserver {
 public:
  explicit ProgramObserver(ProgramHistory& history) : history_(history) {}

  void on_attempt(const Job& job, const Attempt& attempt, Result& result) override {
    if (is_adapted(job) && job.name() == exit_name) {
      // A program ends once, so a repeat or a retry can show nothing new.
      if (first_exit_) {
        result = *first_exit_;
        return;
      }
      first_exit_ = result;
    }
    if (is_adapted(job)) {
      const bool is_new_program = !std::ranges::all_of(attempt.announcements, is_turn);
      history_.has_lost_state |= history_.has_run_tests && is_new_program;
      history_.has_run_tests |= !is_crash(result.verdict);
      if (job.name() != exit_name && blames_test(result.verdict)) history_.failed.insert(job.name());
    }
    if (is_crash(result.verdict)) history_.crashed.insert(job.test->name);
  }

 private:
  ProgramHistory& history_;
  std::optional<Result> first_exit_;
};

class AdaptedRun {
 public:
  AdaptedRun(const ImageRun& run, const RunSettings& settings, EventStream& events, const Test& dispatcher)
      : run_(run), settings_(settings), events_(events), exit_test_(dispatcher) {
    exit_test_.name = exit_test_.base_name = exit_name;
    exit_test_.suite = &no_suite_;
    exit_test_.file = "";
    exit_test_.line = 0;
    exit_test_.listed_key = 0;
  }

  void run() {
    const Plan& plan = run_.plan;
    const bool is_one_call =
        plan.size() == 1 && settings_.repetition.repeat == 1 && settings_.repetition.retries == 0;
    if (std::ranges::all_of(plan, [](const Job& job) { return job.skip != Job::Skip::no && !job.source; })) {
      ImageRunner(run_, settings_, events_).run_rest();
    } else if ((settings_.isolate || is_one_call) && std::ranges::any_of(plan, is_adapted)) {
      run_a_program_each();
    } else {
      run_as_one_program();
    }
  }

 private:
  [[nodiscard]] RunSettings settings_for(const Plan& copy) const {
    RunSettings own = with_lasting_names(settings_, copy, run_.plan);
    // On the PC, the library alone would never end either.
    if (!run_.image.processor().is_host) own.ends_well = has_only_idled;
    return own;
  }

  bool is_wanted(Result& result) const { return !settings_.amend || settings_.amend(result); }

  void run_a_program_each() {
    const Plan plan = with_requests(run_.plan, MANX_ADAPTER_ENDS_SUITE | MANX_ADAPTER_ENDS_PROGRAM);
    run_independent_jobs({run_.index, run_.image, run_.board, plan, run_.is_all_wanted, run_.spread},
                         settings_for(plan), events_);
  }

  [[nodiscard]] Plan with_exit(Plan plan, uint64_t bits) const {
    plan = with_requests(std::move(plan), bits);
    plan.push_back({.test = &exit_test_,
                    .arguments = adapter_request(bits | MANX_ADAPTER_NO_TEST | MANX_ADAPTER_ENDS_PROGRAM)});
    return plan;
  }

  void run_as_one_program() {
    const Plan plan = with_exit(run_.plan, 0);
    RunSettings own = settings_for(plan);
    own.observers.emplace_back([this](const Image& /*image*/, const Board& /*board*/) {
      return std::make_unique<ProgramObserver>(history_);
    });
    own.amend = [this, amend = own.amend](Result& result) {
      if (result.test != exit_name) return amend(result);
      add_to_exit(result);
      return false;
    };
    const bool is_whole = ImageRunner({run_.index, run_.image, run_.board, plan}, own, events_).run_rest();
    if (is_whole && history_.has_lost_state) {
      // That ending saw only some of the tests. It stands if it saw any that will not run again.
      if (std::ranges::all_of(run_.plan, is_adapted)) exit_.reset();
      if (!exit_) run_again(std::move(own));
    }
    if (exit_ && is_wanted(*exit_)) events_.result(*exit_);
  }

  // Only what is news gets reported.
  void run_again(RunSettings own) {
    Plan plan;
    for (const Job& job : run_.plan) {
      if (is_adapted(job) && !history_.crashed.contains(job.name())) plan.push_back(job);
    }
    plan = with_exit(std::move(plan), MANX_ADAPTER_PASSES_OVER_DEATHS);
    own.repetition = {.must_stop = settings_.repetition.must_stop};
    // Or else the target would restart after each test that runs in a task.
    own.plan_may_grow = !run_.image.processor().is_host;
    own.observers.clear();
    own.observe = nullptr;
    own.amend = [this](Result& result) {
      if (!history_.failed.contains(result.test)) add_to_exit(result);
      return false;
    };
    ImageRunner({run_.index, run_.image, run_.board, plan}, own, events_).run_rest();
  }

  void add_to_exit(Result& result) {
    if (!blames_test(result.verdict) && result.verdict != Verdict::error) return;
    if (result.test != exit_name) {
      for (Failure& failure : result.failures)
        failure.message.insert(0, fmt::format("in {}, run again with no restarts: ", result.test));
    }
    if (exit_) {
      for (Failure& failure : result.failures) add_failure(*exit_, std::move(failure));
      exit_->output += result.output;
      return;
    }
    result.test = exit_name;
    result.suite = "";
    exit_ = result;
  }

  const ImageRun& run_;
  const RunSettings& settings_;
  EventStream& events_;
  Suite no_suite_;
  Test exit_test_;
  ProgramHistory history_;
  std::optional<Result> exit_;  // all that went wrong outside the tests' own results
};

}  // namespace

std::string adapter_request(uint64_t bits) { return std::string(bytes_of(Unsigned128{bits})); }

void run_adapted_tests(const ImageRun& run, const RunSettings& settings, EventStream& events) {
  AdaptedRun(run, settings, events, run.image.dispatcher().value()).run();
}

}  // namespace manx
