// events.hpp: the one stream that every report is made from.
//
// All text in an event is already printable. Views point into the images and the plan, which outlive
// the run.
#pragma once
#include <array>
#include <chrono>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>
#include "events/failure.hpp"
#include "support/shown_path.hpp"

namespace manx {

enum class Verdict : uint8_t { pass, skip, fail, fault, timeout, flaky, error, not_run };

constexpr std::array<std::string_view, 8> verdict_names = {"pass",    "skip",  "fail",  "fault",
                                                           "timeout", "flaky", "error", "not-run"};

constexpr std::string_view name_of(Verdict verdict) { return verdict_names[static_cast<size_t>(verdict)]; }

constexpr bool is_crash(Verdict verdict) { return verdict == Verdict::fault || verdict == Verdict::timeout; }
constexpr bool blames_test(Verdict verdict) {
  return verdict == Verdict::fail || verdict == Verdict::flaky || is_crash(verdict);
}
constexpr bool is_unproved(Verdict verdict) {
  return verdict == Verdict::error || verdict == Verdict::not_run;
}

// Of several results of one test, the first of the most severe stands.
constexpr int severity(Verdict verdict) {
  return blames_test(verdict) ? 3 : is_unproved(verdict) ? 2 : verdict == Verdict::pass ? 1 : 0;
}

struct StackFrame {
  std::string function;
  std::string file;
  int line = 0;
  uint64_t address = 0;
};

// "at led_on (led.c:12)"
std::string describe(const StackFrame& frame);

struct LeftOutTest {
  std::string name;
  std::string file;
  int line = 0;
  std::vector<std::string> tags;  // without their @
  bool meant_for_board = true;
};

// What was tested, and with which tools. A part is empty if it does not apply, or was not found out.
struct Provenance {
  std::string sha256;  // of the image's file
  std::string compiler;
  std::string emulator;
  std::string probe;
  std::vector<LeftOutTest> left_out;  // so that a trace can tell which tests have no result
};

// Each text, with its name in the reports.
constexpr std::pair<const char*, std::string Provenance::*> provenance_parts[] = {
    {"sha256", &Provenance::sha256},
    {"compiler", &Provenance::compiler},
    {"emulator", &Provenance::emulator},
    {"probe", &Provenance::probe}};

// Of this program.
std::string own_version();

struct ImageInfo {
  std::string path;
  std::string board;
  size_t planned = 0;
  size_t selected = 0;  // in all the shards together
  Provenance provenance;
};

struct RunStart {
  std::vector<ImageInfo> images;
  std::chrono::system_clock::time_point time;
  std::optional<uint64_t> seed;
  unsigned shard = 1;
  unsigned shard_count = 1;
  std::vector<std::pair<std::string, std::string>> properties;
  std::string manx_version = own_version();  // that ran the tests; empty if stored results do not say
};

// One question of a manual test, or a remark, and what came of it.
struct Exchange {
  std::string question;
  std::string answer;
  std::string by;  // the operator, or the file of answers
  std::chrono::system_clock::time_point time;
};

struct Measurement {
  std::string name;
  double value = 0;
  std::string unit;
  std::optional<double> low;  // its limits on this platform
  std::optional<double> high;
};

// "12.5 us"
std::string describe_value(const Measurement& measurement);

// "1 to 40", "at most 40", or nothing.
std::string describe_limits(const Measurement& measurement);

struct Result {
  size_t image = 0;  // in RunStart::images
  std::string_view test;
  std::string_view selector;  // what -t must be given, if that is not `test`
  std::string_view suite;
  std::string_view file;
  int line = 0;
  Verdict verdict = Verdict::not_run;
  bool meant_for_board = true;  // false if `on=` left this board out
  unsigned attempts = 0;
  double seconds = 0;
  std::string reason;  // why it was skipped, flaky, in error or not run
  std::string output;
  std::vector<Failure> failures;
  std::vector<Failure> expected_faults;  // each says on one line what a check accepted
  std::vector<StackFrame> backtrace;
  std::vector<Exchange> dialogue;
  std::vector<Measurement> measurements;
  size_t steps = 0;                    // of a scenario
  size_t step = 0;                     // in which it went wrong, from 1
  uint32_t steps_crc = 0;              // see ListEntry
  std::vector<std::string_view> tags;  // without their @
  std::string_view physical_board;     // which of a farm's boards ran it
};

// Trouble with the rig, which no test is blamed for.
struct Problem {
  std::optional<size_t> image;
  std::string message;
  std::string cause;       // as cause_of() gives it, if it comes from an image's run
  bool fails_run = false;  // it is no trouble with the rig, but counts as a failed test does
};

enum ExitCode {
  exit_passed = 0,
  exit_failed = 1,
  exit_usage = 2,
  exit_rig = 3,
  exit_nothing_ran = 4,
  exit_interrupted = 130
};

struct Summary {
  std::array<size_t, verdict_names.size()> counts{};
  uint64_t wire_bytes = 0;
  double seconds = 0;
  ExitCode exit_code = exit_nothing_ran;

  [[nodiscard]] size_t count(Verdict verdict) const { return counts[static_cast<size_t>(verdict)]; }
};

// Calls come one at a time. A listener that cannot write throws RigError, and is then left out.
class Listener {
 public:
  virtual ~Listener() = default;
  virtual void on_start(const RunStart& start) = 0;
  virtual void on_result(const Result& result) = 0;
  virtual void on_problem(const Problem& problem) = 0;
  // The runner is about to wait for `test`, so this is the time to flush.
  virtual void on_waiting(std::string_view /*test*/) {}
  virtual void on_finish(const Summary& summary) = 0;
};

}  // namespace manx
