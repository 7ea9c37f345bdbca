// last_failures.hpp: remembers which of an image's tests did not pass, for --failed.
//
// The record is a hidden file beside the image, so it goes with the build folder. It exists only while
// something has not passed.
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

struct LastFailures {
  // By the name that selects the test. Those that were not reached are here too.
  std::map<std::string, Verdict, std::less<>> tests;
  // Those that were planned before one that failed, and so may be its cause.
  std::set<std::string, std::less<>> before;
  // Of the run in which one failed.
  std::optional<uint64_t> seed;
  unsigned generated = 0;
  RecordedOptions options;

  // Something went wrong outside any test, so only a run of them all repeats it.
  [[nodiscard]] bool needs_all() const { return tests.contains(""); }
};

LastFailures read_last_failures(const std::string& image);

struct RecordedImage {
  std::string path;
  bool is_whole = false;  // all its tests are run, so nothing of an earlier run is kept
  unsigned generated = 0;
  std::optional<uint64_t> seed;
  RecordedOptions options;
  std::function<std::vector<std::string_view>()> planned;  // the names of its jobs, in order
  bool is_provisional = false;                             // another run must confirm what passes
};

// `images` are the first ones of the run.
std::unique_ptr<Listener> make_failure_recorder(std::vector<RecordedImage> images);

}  // namespace manx
