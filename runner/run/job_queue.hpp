// job_queue.hpp: hands the jobs of one plan to several targets, as each asks for more.
//
// Nobody knows beforehand which tests are slow, so a target takes one at a time. Only in a large plan, and
// while its tests are quick, does it take several, to save round trips.
#pragma once
#include <cstddef>
#include <deque>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "support/duration.hpp"

namespace manx {

// A layout says which target ran which jobs, in the order of the plan: "a2ba3" is two on the first target,
// one on the second, and three on the first. Each of these letters is a target.
constexpr std::string_view target_letters = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";

// One for each image, from the value of --spread. Throws InputError.
std::vector<std::string> parse_layouts(std::string_view text);

// The letter of each of so many jobs. Those past the end of the layout have the first.
std::string targets_of(std::string_view layout, size_t jobs);

class JobQueue {
 public:
  using Range = std::pair<size_t, size_t>;  // the first job, and the end

  // With a `layout`, the targets are those that it names. Any jobs past its end go to whichever asks.
  JobQueue(size_t jobs, size_t targets, std::string_view layout);

  [[nodiscard]] size_t target_count() const { return targets_.size(); }
  [[nodiscard]] bool has_jobs_for(size_t target) const;
  // Empty once there are none.
  Range take(size_t target, Instant now);

  [[nodiscard]] std::string layout() const;

 private:
  struct Taker {
    std::deque<Range> assigned;
    size_t last_count = 0;
    Instant last_time;
  };

  Range assign(size_t target, size_t count);

  size_t jobs_;
  size_t next_ = 0;
  std::vector<Taker> targets_;
  std::vector<std::pair<size_t, size_t>> runs_;  // a target, and how many jobs in a row it took
};

}  // namespace manx
