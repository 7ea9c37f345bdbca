// session_isolation.cpp: gives each test a fresh PC process, with no round trip between them.
//
// The commands for many tests are sent at once: run one, hand over, run the next. Each process reads its
// own two and exits. Whatever goes wrong ends in an ordinary restart, which drops the rest.
#include <utility>
#include "session/batch.hpp"
#include "session/session.hpp"

namespace manx {
namespace {

// Half of what a pipe holds.
constexpr size_t max_bytes_ahead = 32768;

}  // namespace

bool Session::send_ahead(std::span<const Job> jobs) {
  if (!options_.isolate || !options_.can_hand_over || damaged_attempts_ != 0) return false;
  std::string bytes;
  uint32_t token = decoder_.counter();
  // The last test's process exits in the ordinary way, so that its status is seen.
  for (; jobs.size() > 1 && bytes.size() < max_bytes_ahead; jobs = jobs.subspan(1)) {
    if (jobs[0].is_scenario() || jobs[0].test->is_manual || jobs[1].skip != Job::Skip::no) break;
    WireCommand run = range_command(jobs.first(1), options_.hooks);
    relocate(run);
    run.token = std::exchange(token, tokens_ahead_.emplace_back(fresh_token()));
    bytes += encode(run, options_.word_bytes) +
             encode({MANX_COMMAND_RESTART, token, 0, MANX_RESTART_HAND_OVER}, options_.word_bytes);
  }
  if (bytes.empty()) return false;
  rig_.send(bytes);
  await_start(0);
  return true;
}

void Session::follow_hand_over() {
  decoder_.expect(tokens_ahead_.front());
  tokens_ahead_.pop_front();
  needs_restart_ = false;
  last_place_in_main_ = 0;
  stragglers_.on_new_process();
  if (tokens_ahead_.empty()) return run_next();
  ++job_;
  await_start(0);
}

}  // namespace manx
