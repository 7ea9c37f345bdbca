#include "tools/mutate/trial/kill_check.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "report/result_text.hpp"
#include "system/interruption.hpp"

namespace manx::mutate {
namespace {

using Kind = Outcome::Kind;

constexpr unsigned max_rounds = 3;

bool is_failure(const Outcome& outcome) {
  return outcome.kind != Kind::passed && outcome.kind != Kind::troubled;
}

// Up to the test of that name. All of them, for a failure outside the tests.
JobPlaces jobs_up_to(const Plan& plan, JobPlaces jobs, std::string_view name) {
  const auto last =
      std::find_if(jobs.rbegin(), jobs.rend(), [&](size_t job) { return plan[job].name() == name; });
  return last == jobs.rend() ? jobs : jobs.first(static_cast<size_t>(jobs.rend() - last));
}

Finding kill_by(const Outcome& outcome, const Plan& plan, JobPlaces jobs, size_t tests_run) {
  const auto killer = std::ranges::find(jobs, outcome.test, [&](size_t job) { return plan[job].name(); });
  const std::string reason = outcome.kind == Kind::did_not_start ? "the image crashes as it starts"
                             : outcome.is_endless_loop           ? outcome.test + " runs into an endless loop"
                             : outcome.kind == Kind::hung
                                 ? outcome.test + " hangs"
                                 : fmt::format("{} fails: {}", outcome.test, outcome.reason);
  return {outcome.kind == Kind::hung ? Fate::timed_out : Fate::killed, reason,
          killer != jobs.end() ? std::optional(*killer) : std::nullopt, tests_run};
}

Outcome run_control(const Experiment& experiment, JobPlaces jobs, unsigned patience) {
  Outcome outcome;
  for (unsigned attempt = 0; attempt < 2; ++attempt) {
    outcome = experiment.run(jobs, false, patience);
    if (was_interrupted() || (outcome.kind != Kind::troubled && outcome.kind != Kind::did_not_start))
      return outcome;
  }
  throw RigError("the unmutated code can no longer be run: " + outcome.reason, "");
}

}  // namespace

Finding check_for_kill(const Experiment& experiment, JobPlaces jobs) {
  Finding doubt;
  size_t tests_run = 0;
  for (unsigned round = 0; round < max_rounds; ++round) {
    const Outcome first = experiment.run(jobs, true, round);
    tests_run = first.results.size();
    if (was_interrupted()) return {Fate::not_run};
    if (first.has_passed()) return {Fate::survived, "", std::nullopt, tests_run};
    JobPlaces needed = jobs_up_to(experiment.plan, jobs, first.test);
    const std::vector<size_t> in_order = experiment.with_earlier(needed);
    const Outcome second = is_failure(first) ? experiment.run(in_order, true, round + 1) : first;
    // A hang in the first round may only have needed the wider limits.
    const bool was_hurried = first.kind == Kind::hung && round == 0;
    if (second.has_passed() && !was_hurried && in_order.size() != needed.size()) {
      Finding of_all = check_for_kill(experiment, experiment.all_jobs);
      if (of_all.fate == Fate::survived)
        of_all.reason = first.test + " fails only without the tests before it";
      return of_all;
    }
    if (is_failure(second) && second.test != first.test)
      needed = jobs_up_to(experiment.plan, in_order, second.test);
    doubt = second.has_passed() ? Finding{Fate::survived, first.test + " fails only now and then"}
                                : Finding{Fate::undecided, std::string(first_line(second.reason))};
    if (second.has_passed()) continue;

    const Outcome control = run_control(experiment, needed, round + 1);
    if (was_interrupted()) return {Fate::not_run};
    if (control.has_passed() && is_failure(second))
      return kill_by(second, experiment.plan, needed, tests_run);
    // A busy host may have been slow.
    if (control.has_passed() || (control.kind == Kind::hung && round + 1 < max_rounds)) continue;
    // Those tests may need one that was left out.
    if (jobs.size() == experiment.all_jobs.size() ||
        run_control(experiment, needed, round + 1).has_passed() ||
        !run_control(experiment, experiment.all_jobs, round + 1).has_passed()) {
      if (was_interrupted()) return {Fate::not_run};
      throw UnreliableTest{control.test, control.reason};
    }
    return check_for_kill(experiment, experiment.all_jobs);
  }
  doubt.tests_run = tests_run;
  return doubt;
}

}  // namespace manx::mutate
