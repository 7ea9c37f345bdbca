// model_target.hpp: a target, a wire and a clock, all in memory, for testing the session.
//
// The target follows src/core/serve.cpp and batch.cpp and receipts.cpp in src/features. Its tests do what
// their scripts say. The wire can lose, double, change or cut off any byte in either direction.
#pragma once
#include <cstdint>
#include <deque>

#include "session/session.hpp"

namespace tests {

enum class Script {
  passes,
  fails,
  requires_false,
  skips,
  prints,
  faults,
  hangs,
  resets,
  expects_fault,
  expects_reset,
  fails_expecting_reset,
  fails_first_time,
  fails_first_time_expecting_reset,
  resets_first_time
};

// Gives what arrives when the byte at `position`, counted over both directions, is sent.
using Damage = std::function<std::string(size_t position, char byte)>;

// How the scripts stand in the plan.
enum class Layout {
  range,      // plain tests, in the order of the table
  scattered,  // the same in reverse, in an image that takes no batches
  rows,       // one test, whose argument chooses the script
  scenarios   // each script is the middle one of three steps, with a SETUP and a TEARDOWN
};

struct ModelOptions {
  Damage damage;
  bool can_restart = true;
  bool isolate = false;
  size_t reset_before_run = 0;  // the target resets just before this RUN command, counted from 1
  Layout layout = Layout::range;
  bool has_debug_port = false;  // through which batches go straight into RAM
  bool is_port = false;         // on which a reset destroys all that is unsent, and the hello too
};

struct ModelRun {
  std::vector<manx::Verdict> verdicts;
  std::vector<std::string> outputs;
  std::vector<size_t> steps;  // that went wrong
  std::string problem;
  std::string calls;  // of scenarios: ( and ) for the fixtures, and a, s and b for the steps
  size_t run_commands = 0;
  size_t wire_bytes = 0;
  size_t restarts = 0;
  manx::Duration elapsed{};
};

ModelRun run_model(const std::vector<Script>& scripts, const ModelOptions& options = {});

// What the script earns on a sound link.
manx::Verdict true_verdict(Script script);

// One frame as a target would send it.
std::string encode_frame(uint32_t counter, int type, std::string_view payload = "");

}  // namespace tests
