#include "session/sequencer.hpp"

#include <algorithm>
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

std::optional<WireCommand> Sequencer::prepare_rerun(std::string arguments) {
  if (arguments.empty() || rerun_ != Rerun::none) return std::nullopt;
  rerun_ = Rerun::preparing;
  stage_ = 0;
  calls_left_ = 1;
  return WireCommand{.type = MANX_COMMAND_RUN,
                     .address = options_.pass_over_entry,
                     .count = 1,
                     .arguments = std::move(arguments)};
}

bool Sequencer::can_reach_job() {
  const uint32_t place = job_->test->listed_place;
  return place == 0 || place > std::exchange(last_place_, place);
}

void Sequencer::begin_job() {
  go_on_with(open_steps_run_ < open_steps_.size() ? open_steps_[open_steps_run_] : job_);
}

void Sequencer::go_on_with(const Job* job) {
  job_ = job;
  if (job_->is_scenario()) stage_ = first_stage(*job_, options_.hooks);
}

const Job* Sequencer::following_job() const {
  const Job* job = job_ + 1;
  while (job->skip != Job::Skip::no) ++job;
  return job;
}

WireCommand Sequencer::command(std::span<const Job> jobs) {
  max_batch_bytes_ =
      std::min<size_t>(max_batch_bytes_, options_.batch_buffer.end - options_.batch_buffer.first);
  const bool may_go_on = !std::exchange(goes_call_by_call_, false) && jobs.data() == job_;
  WireCommand command = may_go_on             ? longest_command(jobs, stage_, options_, max_batch_bytes_)
                        : job_->is_scenario() ? stage_command(*job_, stage_, options_.hooks)
                                              : range_command({job_, 1}, options_.hooks);
  command = repeatable_command(std::move(command), *job_, options_);
  calls_left_ = command_calls_ = command.count;
  command_bytes_ = command.type == MANX_COMMAND_RUN_BATCH ? command.arguments.size() : 0;
  return command;
}

bool Sequencer::end_call(bool drops_rest) {
  // The tests of a hand-over have commands of their own.
  if (calls_left_ == 0) return false;
  if (drops_rest && calls_left_ > 1) {
    drop_calls();
  } else if (--calls_left_ == 0) {
    max_batch_bytes_ *= 2;
  }
  return calls_left_ != 0;
}

void Sequencer::drop_calls() {
  constexpr size_t min_batch_bytes = 32;
  if (calls_left_ != 0 && command_bytes_ != 0)
    max_batch_bytes_ = min_batch_bytes + 2 * command_bytes_ * (command_calls_ - calls_left_) / command_calls_;
  calls_left_ = command_bytes_ = 0;
}

bool Sequencer::finish_preparation() {
  if (rerun_ != Rerun::preparing) return false;
  rerun_ = Rerun::prepared;
  return true;
}

bool Sequencer::has_next_stage() const {
  return job_->is_scenario() && stage_ < last_stage(*job_, options_.hooks);
}

bool Sequencer::next_stage(bool ends_early) {
  if (!job_->is_scenario() || stage_ == teardown_stage(*job_) || (!ends_early && !has_next_stage()))
    return false;
  ++stage_;
  // An AFTER cleans up, as a TEARDOWN does.
  while (ends_early && step() != 0 && job_->steps[stage_ - 1].test->tag_hook != TagHook::after) ++stage_;
  goes_call_by_call_ = ends_early && step() != 0;
  return !ends_early || stage_command(*job_, stage_, options_.hooks).address != 0;
}

bool Sequencer::next_open_step() { return open_steps_run_ < open_steps_.size() && ++open_steps_run_ != 0; }

void Sequencer::on_concluded(bool stays_open) {
  stays_open ? open_steps_.push_back(job_) : open_steps_.clear();
  open_steps_run_ = open_steps_.size();
  rerun_ = Rerun::none;
}

void Sequencer::on_restart(bool is_replaying) {
  job_ = nullptr;
  drop_calls();
  rerun_ = Rerun::none;
  if (!is_replaying) open_steps_.clear();
  open_steps_run_ = 0;
}

}  // namespace manx
