// test_run.hpp: runs the tests on copies of the images that have probes, and gathers what those see.
#pragma once
#include <deque>

#include "cli/run_options.hpp"
#include "tools/instrument/built_image.hpp"
#include "tools/paths/probes/evidence.hpp"

namespace manx::paths {

struct RanTest {
  std::string name;
  std::string file;  // a real path
  int line = 0;      // of its body, also for a CASE
  bool has_failed = false;
};

struct TestRun {
  ExitCode status = exit_passed;
  std::vector<RanTest> tests;
  std::vector<Evidence> evidence;  // for each function
};

// As `manx run`. Throws InputError or RigError.
TestRun run_with_probes(const std::deque<instrument::BuiltImage>& images,
                        std::span<const Function* const> functions, RunOptions options);

}  // namespace manx::paths
