#include "run/job_queue.hpp"

#include <manx/test.h>

#include <chrono>

namespace {

using manx::JobQueue;

size_t size_of(JobQueue::Range range) { return range.second - range.first; }

}  // namespace

TEST(job_queue, hands_out_a_small_plan_one_job_at_a_time) {
  JobQueue queue(5, 8, "");
  CHECK_EQ(queue.target_count(), 5);
  for (const unsigned target : {0U, 1U, 1U, 1U, 0U}) CHECK_EQ(size_of(queue.take(target, {})), 1);
  CHECK_EQ(size_of(queue.take(2, {})), 0);
  CHECK_EQ(queue.layout(), "ab3a");
}

TEST(job_queue, hands_out_more_only_while_tests_are_quick) {
  JobQueue queue(2048, 2, "");
  for (const unsigned count : {1U, 2U, 4U, 8U, 8U}) CHECK_EQ(size_of(queue.take(0, {})), count);
  CHECK_EQ(size_of(queue.take(0, manx::Instant() + std::chrono::seconds(1))), 1);
}

TEST(job_queue, follows_a_layout_that_no_longer_fits) {
  JobQueue shorter(3, 1, "a0ca99999999999999999b");
  CHECK_EQ(shorter.layout(), "ca2");
  CHECK_FALSE(shorter.has_jobs_for(1));
  JobQueue longer(3, 1, "b2");
  CHECK_EQ(longer.take(0, {}).first, 2);
  CHECK_EQ(size_of(longer.take(1, {})), 2);
  CHECK_FALSE(longer.has_jobs_for(1));
}
