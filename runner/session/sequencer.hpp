// sequencer.hpp: which call the target is making, and the command that starts the next one.
//
// A job is one call, or for a scenario one for each stage. A rerun has a call before it that says how many
// expected faults to pass over. Under --step it also repeats the steps that led to the job.
#pragma once
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "session/options.hpp"

namespace manx {

class Sequencer {
 public:
  explicit Sequencer(const SessionOptions& options) : options_(options) {}

  // Null between jobs.
  [[nodiscard]] const Job* job() const { return job_; }
  [[nodiscard]] size_t step() const;  // as in CheckEvent
  [[nodiscard]] Duration limit() const;
  [[nodiscard]] bool is_past_first_call() const;
  [[nodiscard]] bool is_rerun() const { return rerun_ == Rerun::prepared; }
  [[nodiscard]] bool has_open_steps() const { return !open_steps_.empty(); }
  [[nodiscard]] uint64_t calls_left() const { return calls_left_; }  // of the command, with the present one

  // Returns whether this ends a scenario that was left open.
  bool select(const Job* job);
  // Nothing if there is no fault to pass over, or the target has been told.
  std::optional<WireCommand> prepare_rerun(std::string arguments);
  // False if the job's dispatcher has gone past it, which only a restart undoes.
  bool can_reach_job();
  // Goes to the first call of the selected job.
  void begin_job();
  // The command for the present call. It covers as many later calls of `jobs` as it can, which start with the
  // selected one. With no jobs, it covers that call alone.
  WireCommand command(std::span<const Job> jobs);

  // A call has ended. Returns whether the target goes on with another of the same command.
  bool end_call(bool drops_rest);
  // These follow the end of a call, and say whether there is such a next one.
  bool finish_preparation();
  [[nodiscard]] bool has_next_stage() const;
  bool next_stage(bool ends_early);
  bool next_open_step();

  // Of a command that goes on past the present job.
  [[nodiscard]] const Job* following_job() const;
  void go_on_with(const Job* job);
  void on_concluded(bool stays_open);
  void on_new_process() { last_place_ = 0; }
  void on_restart(bool is_replaying);

 private:
  enum class Rerun : uint8_t { none, preparing, prepared };

  void drop_calls();

  const SessionOptions& options_;
  const Job* job_ = nullptr;
  size_t stage_ = 0;
  bool goes_call_by_call_ = false;  // as the steps of a scenario that has ended early must
  uint64_t calls_left_ = 0;
  uint64_t command_calls_ = 0;
  size_t command_bytes_ = 0;  // of its arguments
  // The rest of a batch that is dropped must be sent again. So batches shrink when that happens, and then
  // grow.
  size_t max_batch_bytes_ = SIZE_MAX;
  Rerun rerun_ = Rerun::none;
  uint32_t last_place_ = 0;             // see Test::listed_place
  std::vector<const Job*> open_steps_;  // the jobs that the next one continues
  size_t open_steps_run_ = 0;           // on this start of the target
};

}  // namespace manx
