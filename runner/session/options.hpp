// options.hpp: what a session knows of its image, and of the run.
#pragma once
#include <cstdint>
#include <functional>

#include "plan/plan.hpp"
#include "session/hooks.hpp"
#include "verdict/attempt.hpp"

namespace manx {

struct SessionOptions {
  size_t word_bytes = 4;
  Address anchor = 0;
  Duration timeout = std::chrono::seconds(10);
  bool isolate = false;
  bool ends_by_exiting = false;  // a PC process, whose exit handlers can still go wrong
  bool has_time_limits = true;   // false under a debugger
  bool can_hand_over = false;    // a PC process whose successor reads the commands that it leaves
  bool isolates_tasks = false;   // `isolate` comes on if the tests turn out to run in a task
  uint64_t token_seed = 0;       // must differ between runs
  Hooks hooks;
  Address pass_over_entry = 0;
  // Answers a question of the job's, given what it has done so far. It may take any time.
  std::function<Reply(const Job&, const CheckEvent&, const Attempt&)> ask;
};

}  // namespace manx
