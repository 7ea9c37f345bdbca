// running_job.hpp: a `manx farm job` that the night has started, and what it says.
#pragma once
#include <set>

#include "report/stored_run.hpp"
#include "system/child_process.hpp"
#include "system/interruption.hpp"
#include "tools/farm/jobs/order.hpp"

namespace manx::farm {

class RunningJob {
 public:
  // `pool` keeps the names in its results.
  RunningJob(const Words& command, const Order& order, TextPool& pool);
  RunningJob(const RunningJob&) = delete;
  ~RunningJob();

  void watch(Poller& poller) const;
  // Never blocks. Gives the results that have come since the last call.
  std::vector<Result> pump();
  // By role, once the job has described them, and then no more.
  std::vector<ImageInfo> take_images() { return std::exchange(images_, {}); }
  // It ends in good order, and keeps the verdicts that it has.
  void ask_to_stop();

  [[nodiscard]] bool has_started() const { return has_started_; }
  [[nodiscard]] bool has_ended() const { return !output_; }
  // Once it has ended: whether it did so at work, and without saying why.
  [[nodiscard]] bool was_lost() const { return has_started_ && !is_done_ && troubles_.empty(); }
  [[nodiscard]] const std::vector<Note>& remarks() const { return remarks_; }
  [[nodiscard]] const std::set<std::string>& tests_without_baseline() const {
    return tests_without_baseline_;
  }
  // Once it has ended. A job that was lost gives one too.
  [[nodiscard]] std::vector<Note> troubles();

 private:
  void take_line(std::string_view line, std::vector<Result>& results);

  const std::string name_ = "a job's answer";
  std::function<StoredRun&(std::string_view)> follow_;
  std::optional<ChildProcess> process_;
  Descriptor input_;
  Descriptor output_;
  Descriptor messages_;
  std::string unsent_;
  std::string unread_;
  std::string messages_text_;
  std::vector<ImageInfo> images_;
  std::vector<Note> troubles_;
  std::vector<Note> remarks_;
  std::set<std::string> tests_without_baseline_;
  bool has_started_ = false;
  bool is_done_ = false;
  std::optional<Instant> kill_time_;
};

}  // namespace manx::farm
