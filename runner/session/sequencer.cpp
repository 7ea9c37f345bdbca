#include "session/sequencer.hpp"

#include <utility>

#include "session/batch.hpp"

namespace manx {

size_t Sequencer::step() const { return job_->is_scenario() && stage_ != teardown_stage(*job_) ? stage_ : 0; }

Duration Sequencer::limit() const {
  if (job_->is_scenario() && step() == 0) return options_.timeout;
  return (step() != 0 ? job_->steps[step() - 1].test : job_->test)
      ->options->timeout.value_or(options_.timeout);
}

bool Sequencer::is_past_first_call() const {
  return job_ != nullptr && job_->is_scenario() && stage_ > first_stage(*job_, options_.hooks);
}

// Under --step, a scenario with no TEARDOWN and no hooks ends with no job of its own.
bool Sequencer::select(const Job* job) {
  job_ = job;
  if (job == nullptr || job->is_continued || open_steps_.empty()) return false;
  open_steps_.clear();
  return true;
}

std::optional<WireCommand> Sequencer::prepare_rerun(uint32_t statements) {
  if (statements == 0 || rerun_ != Rerun::none) return std::nullopt;
  rerun_ = Rerun::preparing;
  stage_ = 0;
  calls_left_ = 1;
  return WireCommand{.type = MANX_COMMAND_RUN,
                     .address = options_.pass_over_entry,
                     .count = 1,
                     .arguments = std::string(bytes_of(statements))};
}

bool Sequencer::can_reach_job() {
  const uint32_t place = job_->test->listed_place;
  return place == 0 || place > std::exchange(last_place_, place);
}

WireCommand Sequencer::first_command(std::span<const Job> jobs) {
  if (open_steps_run_ < open_steps_.size()) job_ = open_steps_[open_steps_run_];
  if (job_->is_scenario()) stage_ = first_stage(*job_, options_.hooks);
  WireCommand command = job_->is_scenario() ? stage_command(*job_, stage_, options_.hooks)
                                            : range_command(jobs, options_.hooks);
  calls_left_ = command.count;
  return command;
}

bool Sequencer::finish_preparation() {
  if (rerun_ != Rerun::preparing) return false;
  rerun_ = Rerun::prepared;
  return true;
}

std::optional<WireCommand> Sequencer::next_stage(bool ends_early) {
  if (!job_->is_scenario() || stage_ == teardown_stage(*job_)) return std::nullopt;
  stage_ = ends_early ? teardown_stage(*job_) : stage_ + 1;
  WireCommand command = stage_command(*job_, stage_, options_.hooks);
  const bool is_left_open = job_->stays_open && !ends_early && stage_ == teardown_stage(*job_);
  return command.address != 0 && !is_left_open ? std::optional(std::move(command)) : std::nullopt;
}

bool Sequencer::next_open_step() { return open_steps_run_ < open_steps_.size() && ++open_steps_run_ != 0; }

bool Sequencer::next_in_range() { return --calls_left_ != 0; }

void Sequencer::on_concluded(bool stays_open) {
  stays_open ? open_steps_.push_back(job_) : open_steps_.clear();
  open_steps_run_ = open_steps_.size();
  rerun_ = Rerun::none;
}

void Sequencer::on_restart(bool is_replaying) {
  job_ = nullptr;
  rerun_ = Rerun::none;
  if (!is_replaying) open_steps_.clear();
  open_steps_run_ = 0;
}

}  // namespace manx
