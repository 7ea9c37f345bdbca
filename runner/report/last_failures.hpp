// last_failures.hpp: remembers which of an image's tests did not pass, for --failed.
//
// The record is a hidden file beside the image, so it goes with the build folder. It exists only while
// something has not passed. Stories have a record of their own, since they can be run without the tests.
#pragma once
#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "events/events.hpp"

namespace manx {

// Names and values. A name has several if the tests failed in several runs.
using RecordedOptions = std::set<std::pair<std::string, std::string>>;

enum class FailureRecord : uint8_t { of_tests, of_stories };

// Targets are the letters of a layout, as in run/job_queue.hpp.
constexpr char first_target = 'a';
struct PlannedJob {
  std::string_view name;
  char target = first_target;
};

struct LastFailures {
  // By the name that selects the test. Those that were not reached are here too.
  std::map<std::string, Verdict, std::less<>> tests;
  // Those that were planned before one that failed, and so may be its cause.
  std::set<std::string, std::less<>> before;
  // Where those and the failed tests ran, if that was on several targets: a letter for each job of the name.
  std::map<std::string, std::string, std::less<>> targets;
  bool has_mixed_targets = false;  // of two runs, which no one run can repeat
  // Of the run in which one failed.
  std::optional<uint64_t> seed;
  unsigned generated = 0;
  RecordedOptions options;

  // Something went wrong outside any test, so only a run of them all repeats it.
  [[nodiscard]] bool needs_all() const { return tests.contains(""); }

  // Gives each of these jobs the target that it had. Empty if there was only one.
  [[nodiscard]] std::string layout_for(const std::vector<std::string_view>& names) const;
};

LastFailures read_last_failures(const std::string& image, FailureRecord record);

struct RecordedImage {
  std::string path;  // empty if nothing is to be recorded
  FailureRecord record = FailureRecord::of_tests;
  bool is_whole = false;  // all its tests are run, so nothing of an earlier run is kept
  unsigned generated = 0;
  std::optional<uint64_t> seed;
  RecordedOptions options;
  std::function<std::vector<PlannedJob>()> planned;  // in order, once they have run
  bool is_provisional = false;                       // another run must confirm what passes
  bool repeats_targets = false;                      // those of the record
};

// `images` are the first ones of the run.
std::unique_ptr<Listener> make_failure_recorder(std::vector<RecordedImage> images);

}  // namespace manx
