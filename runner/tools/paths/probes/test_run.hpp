// test_run.hpp: runs the tests of images built with COVERAGE, and keeps each attempt's counters.
#pragma once
#include <deque>

#include "cli/run_options.hpp"
#include "coverage/counter_map.hpp"

namespace manx::paths {

struct CountedAttempt {
  coverage::Counts counts;
  // A fault or a hang strikes anywhere, and the counters then show paths that were never finished.
  bool proves_paths = true;
};

struct CountedTest {
  const coverage::CounterMap* map = nullptr;  // of its image
  std::string name;
  std::string file;  // a real path
  int line = 0;      // of its body, also for a CASE
  bool has_failed = false;
  std::vector<CountedAttempt> attempts;
};

class TestRun {
 public:
  // Starts nothing. Throws InputError.
  explicit TestRun(const std::vector<std::string>& images);

  // Throws InputError if an image has counted `file`, and is older than it.
  void refuse_stale(const std::string& file) const;

  // As `manx run`.
  ExitCode run(RunOptions& options);

  [[nodiscard]] const std::deque<coverage::CounterMap>& maps() const { return maps_; }
  [[nodiscard]] const std::vector<CountedTest>& tests() const { return tests_; }

 private:
  std::deque<Image> images_;
  std::deque<coverage::CounterMap> maps_;
  std::vector<std::set<std::string>> files_;  // that each image has counted
  std::vector<CountedTest> tests_;
};

}  // namespace manx::paths
