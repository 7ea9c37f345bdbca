// questions.hpp: what a history can tell. `manx history` and the farm's pages both ask here.
//
// Each answer reads an index, so its cost follows the size of the answer and not of the history. Only a pass
// or a verdict that blames the test is evidence: a skip, or trouble with the rig, neither ends a failure nor
// starts one.
#pragma once
#include <cstdint>

#include "events/events.hpp"
#include "history/database.hpp"

namespace manx::history {

struct Run {
  int64_t id = 0;
  int64_t started = 0;  // in seconds since 1970
  std::string revision;
  bool by_farm = false;
  double seconds = 0;
  std::optional<int> exit_code;  // none while it runs, or if it was cut short
  bool has_results = false;

  [[nodiscard]] std::string time_text() const;       // "2027-01-31 09:30", in UTC
  [[nodiscard]] std::string short_revision() const;  // a hash is cut to 10 digits
  [[nodiscard]] std::string description() const;     // "commit 1a2b3c4d5e (run 7, 2027-01-31 09:30)"
  [[nodiscard]] std::string_view outcome() const;    // "passed", "failed" and so on
  // For an answer whose latest run this is. Empty if its tests passed or failed.
  [[nodiscard]] std::string caveat() const;
};

// One test in one image, or with no test, a farm's build.
struct Subject {
  int64_t test_id = 0;
  int64_t image_id = 0;
  std::string test;
  std::string platform;
  std::string build;
  std::string path;

  [[nodiscard]] bool is_build() const { return test_id == 0; }
  [[nodiscard]] std::string where() const;  // "qemu-m3 (build/led.elf)"
  [[nodiscard]] std::string title()
      const;  // "led.on on qemu-m3 (build/led.elf)", or "the build m3 for qemu-m3"
};

struct TestedImage {
  Subject subject;  // with no test
  Provenance provenance;
  std::string manx_version;
};

// The runs that a question is about.
struct Span {
  int64_t first = 0;
  int64_t last = 0;
};

// The gravest verdict of a subject in one run.
struct Outcome {
  int64_t run = 0;
  Verdict verdict = Verdict::not_run;
};

struct Breakage {
  Run since;
  std::optional<Run> last_pass;
  Outcome latest;
  size_t run_count = 0;    // in which it went wrong
  size_t flaky_count = 0;  // of those
  std::string headline;
  std::string board;  // the farm's, of the latest

  [[nodiscard]] std::string description() const;
};

struct Series {
  int64_t id = 0;
  Subject subject;
  std::string name;
  std::string unit;
};

// What one run measured, in all its iterations.
struct Point {
  int64_t run = 0;
  double mean = 0;
  double least = 0;
  double most = 0;
  std::optional<double> low;
  std::optional<double> high;

  // From those columns of `measurements`, in that order.
  static Point in(const Query& row);

  [[nodiscard]] bool is_outside() const { return (low && least < *low) || (high && most > *high); }
  // "12 us (from 11 to 14), limits: 1 to 40"
  [[nodiscard]] std::string description(std::string_view unit) const;
};

// "12.5 us"
std::string figure_text(double value, std::string_view unit = "");

class Questions {
 public:
  explicit Questions(Database& database) : database_(database) {}

  // Null if there is none.
  const Run* find_run(int64_t id);
  // For an id that an answer gave.
  const Run& run(int64_t id);
  // Newest first.
  std::vector<Run> latest_runs(size_t count, bool only_by_farm = false);
  // So many days back from run `last`.
  Span days_before(const Run& last, unsigned days);

  // That of the span's last run. Or else, that a killed run left tests which no run has reached since.
  std::string caveat(Span span);

  Summary tally(int64_t run);
  // None for a run that was stored in format 1.
  std::vector<TestedImage> images_of(int64_t run);

  // Those that went wrong at least once.
  std::vector<Subject> troubled(Span span);
  std::vector<Subject> broken_builds(Span span);
  std::vector<Subject> subjects_of(int64_t test_id, Span span);

  // Without their @.
  std::vector<std::string> tags(const Subject& subject, int64_t run);
  // The last run up to `last` that has a result of the test, or a state of the build. 0 if there is none.
  int64_t last_run_of(const Subject& subject, int64_t last);
  // The first run since then which shows that it was deleted, renamed or taken off the list.
  std::optional<int64_t> removed_in(const Subject& subject, int64_t last);

  // Oldest first. A test is `not-run` in a run that should have tested it and has no result of it, as after a
  // broken build, a refusal or a kill.
  std::vector<Outcome> course(const Subject& subject, Span span);
  // The last of that course. The test must have a result by then.
  Outcome latest(const Subject& subject, int64_t last) {
    return course(subject, {last_run_of(subject, last), last}).back();
  }
  // Empty unless it fails as of run `last`. It looks back as far as it must.
  std::optional<Breakage> breakage(const Subject& subject, int64_t last);
  // The evidence in words, or empty.
  std::string flakiness(const Subject& subject, Span span);

  // Of one test, or of all.
  std::vector<Series> series(Span span, std::optional<int64_t> test_id = std::nullopt);
  // Oldest first: the last `most` of them.
  std::vector<Point> trend(const Series& series, Span span, size_t most = 1'000'000);

 private:
  // By each of the farm's runs, the state of the subject's build. It is empty if the run had no such build.
  const std::map<int64_t, std::string>& build_states(const Subject& subject);
  // Oldest first: the runs that owe the test a result, unless it was removed.
  std::vector<int64_t> runs_due(const Subject& subject, Span span);
  // Newest first, for as long as `take` returns true.
  void walk_back(const Subject& subject, Span span, const std::function<bool(Outcome)>& take);

  Database& database_;
  std::map<int64_t, Run> runs_;
  std::map<std::pair<std::string, std::string>, std::map<int64_t, std::string>> build_states_;
};

// One that this release does not know is `error`.
Verdict verdict_named(std::string_view name);

}  // namespace manx::history
