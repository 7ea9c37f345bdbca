// ledger.hpp: all that a night has found. Each entry goes into the history at once, and the pages are made
// from that.
#pragma once
#include <cstdint>

#include "events/event_stream.hpp"
#include "history/recorder.hpp"
#include "report/stored_run.hpp"
#include "tools/farm/farm_file.hpp"
#include "tools/farm/states.hpp"

namespace manx::farm {

// Any call may throw RigError.
class Ledger {
 public:
  Ledger(const Farm& farm, history::Database& database, RunStart start, int64_t least_run);

  [[nodiscard]] int64_t run() const { return recorder_.run(); }
  TextPool& pool() { return pool_; }
  [[nodiscard]] size_t result_count() const { return results_.size(); }
  [[nodiscard]] BuildState state_of(size_t build) const { return builds_[build]; }

  // Each does nothing if nothing changes.
  void set_build(size_t build, BuildState state, std::string_view note = "");
  void set_board(size_t board, std::string_view state, std::string_view note);

  // Returns its number, for results.
  size_t add_image(size_t build, const std::string& path, size_t planned);
  // Each board that runs the image tells its own.
  void add_provenance(size_t image, const Provenance& provenance);
  // The suite and the file of `result` must outlive the ledger.
  void add_result(size_t image, Result result, const Indexes& boards = {});
  // An InputError makes the exit code 2.
  void add_problem(const std::exception& error);

  // Whether there is news since the last call.
  bool take_news() { return std::exchange(has_news_, false); }

  // Each writes reports, and gives the history the exit code.
  ExitCode report(const std::string& run_folder);  // and to the terminal
  ExitCode write_junit(const std::string& path);

  // A step that comes after the reports, such as "publish".
  void add_failed_step(const std::string& name, const std::exception& error);

 private:
  struct Entry {
    size_t build;
    int64_t id;  // in the history
  };

  void add_case(const std::string& name, const std::string& platform, Result result);
  ExitCode replay(EventStream& events);

  const Farm& farm_;
  history::Database& database_;
  RunStart start_;
  history::Recorder recorder_;
  Instant began_ = Clock::now();
  TextPool pool_;
  std::vector<BuildState> builds_;
  std::vector<Summary> tallies_;  // by build
  std::vector<std::string> boards_;
  std::vector<Entry> images_;
  std::vector<Result> results_;
  std::vector<Problem> problems_;
  size_t idle_builds_ = 0;  // whose tests gave neither a pass nor any trouble
  bool has_bad_input_ = false;
  bool has_news_ = true;
};

}  // namespace manx::farm
