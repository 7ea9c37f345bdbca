// story_part.hpp: runs an image's STORIES as a part of `manx test`.
//
// Only the story tool can read them, so it runs as a child, and its JSON Lines join the run's events. It is
// first asked for its plan, since the reports begin with the number of tests.
#pragma once
#include <cstddef>
#include <functional>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "events/event_stream.hpp"
#include "report/last_failures.hpp"
#include "report/stored_run.hpp"

namespace manx {

class StoryPart {
 public:
  // `command` is a whole `manx story run`, for the `folder`. Throws InputError if it is refused.
  StoryPart(std::vector<std::string> command, std::string folder, std::string image_path);

  // Keeps the cases that the patterns of -t choose, and returns those of the patterns that match a case.
  std::vector<std::string> keep_matching(const std::vector<std::string>& patterns);
  // With `in_order`, also those that ran before them, each on the target that it had.
  void keep_failed(const LastFailures& failures, bool in_order);
  void keep_shard(unsigned shard, unsigned count);

  [[nodiscard]] std::vector<std::string> titles() const;
  // The cases that are not to run.
  [[nodiscard]] const std::vector<Result>& left_out() const { return left_out_; }
  // As the child planned them.
  [[nodiscard]] std::vector<PlannedJob> jobs() const;

  // Each case gets a result. With a reason to stop, none is run.
  void run(size_t image, std::optional<uint64_t> seed, std::string_view reason_to_stop, EventStream& events);

 private:
  std::optional<std::vector<Result>> plan(const std::vector<std::string>& patterns, std::string& said);
  void leave_out_if(const std::function<bool(const Result&)>& is_unwanted);
  // Returns what went wrong, if no event has said it.
  std::string follow_child(size_t image, std::optional<uint64_t> seed, EventStream& events);

  std::vector<std::string> command_;
  std::string folder_;
  std::string image_path_;
  TextPool pool_;
  std::vector<Result> cases_;  // that have no result yet
  std::vector<Result> left_out_;
  size_t whole_count_ = 0;
  bool is_in_order_ = false;
  std::vector<std::pair<std::string, char>> jobs_;
};

// For the child, after its results.
void tell_parent(const std::vector<PlannedJob>& jobs);

}  // namespace manx
