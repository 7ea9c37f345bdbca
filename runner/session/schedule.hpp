// schedule.hpp: which job is next, and the one result that each job's attempts add up to.
#pragma once
#include <atomic>
#include <functional>
#include <span>
#include <utility>

#include "plan/plan.hpp"
#include "verdict/attempt.hpp"

namespace manx {

struct Repetition {
  unsigned repeat = 1;
  unsigned retries = 0;
  bool no_skips = false;
  // With --fail-fast. Jobs then start one at a time, so that none starts after a failure.
  const std::atomic<bool>* must_stop = nullptr;
  // With --parallel. Gives the first and the end of this target's next jobs in the plan.
  std::function<std::pair<size_t, size_t>()> take_jobs;

  // Empty while the run may go on.
  [[nodiscard]] std::string_view reason_to_stop() const {
    return must_stop != nullptr && *must_stop ? "--fail-fast stopped the run" : "";
  }
};

class Schedule {
 public:
  // Fills in a result's verdict, failures, backtrace, reason and output.
  using Judge = std::function<void(const Job&, const Attempt&, Result&)>;
  using Report = std::function<void(Result&)>;

  Schedule(const Plan& plan, std::string_view board, Repetition repetition, Judge judge, Report report)
      : plan_(plan),
        board_(board),
        repetition_(std::move(repetition)),
        judge_(std::move(judge)),
        report_(std::move(report)) {}

  // The jobs that may run straight after one another, from the next one. Empty at the end. It first
  // reports any that are skipped without running.
  std::span<const Job> upcoming();

  // Takes an attempt at the first upcoming job.
  void conclude(const Attempt& attempt);

  // Takes a crash that no test owns, such as one in an exit handler. `name` must outlive the run.
  void conclude_outside_tests(std::string_view name, const Attempt& attempt);

  // Every job that is left becomes not-run.
  void abandon(std::string_view reason);

  // What is known of a job before it runs.
  [[nodiscard]] static Result blank_result(const Job& job);

 private:
  [[nodiscard]] const Job& next_job() const {
    return plan_[next_].source ? plan_[next_].source->jobs().front() : plan_[next_];
  }
  void count(Result& latest);
  void merge(Result&& latest);
  bool has_next();
  void finish(Result&& result);

  const Plan& plan_;
  std::string_view board_;
  Repetition repetition_;
  Judge judge_;
  Report report_;
  size_t next_ = 0;
  size_t end_ = 0;

  // Of the next job's attempts so far.
  std::optional<Result> merged_;
  std::vector<Exchange> dialogue_;
  unsigned passes_ = 0;
  unsigned failures_ = 0;
  bool was_discarded_ = false;  // by ASSUME
};

}  // namespace manx
