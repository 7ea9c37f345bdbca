// recorder.hpp: writes one run into a history.
//
// A run has no exit code until it is finished, which is how one that was cut short is known.
#pragma once
#include <cstdint>

#include "events/events.hpp"
#include "history/database.hpp"

namespace manx::history {

// What a run chose among the tests of one image. A test that a whole run of the same lists lacks is gone.
struct Scope {
  std::string lists;      // whatever adds to the image's own tests, or replaces them
  bool is_whole = false;  // no pattern, shard or the like left any out
};

// Any call may throw RigError. Many calls in one transaction cost little more than one.
class Recorder {
 public:
  struct Origin {
    std::string revision;  // the commit, or empty
    bool by_farm = false;
    int64_t least_id = 1;
  };

  Recorder(Database& database, const RunStart& start, const Origin& origin);

  [[nodiscard]] int64_t run() const { return run_; }

  // The same three names give the same id in every run. `build` is empty outside a farm.
  int64_t image_id(std::string_view platform, std::string_view build, std::string_view path);

  // A second call for one image replaces the first.
  void describe_image(int64_t image, const Provenance& provenance, const Scope& scope);
  void add(const Result& result, int64_t image);
  void add_problem(std::string_view message);
  void finish(double seconds, ExitCode exit_code);

 private:
  void add_measurements(const Result& result, int64_t test, int64_t image);

  Database& database_;
  std::string manx_version_;
  int64_t run_ = 0;
};

// The run's `commit` property. Without one, and if `asks_git`, the commit of the working folder, with
// "-dirty" after it if a tracked file is changed. Otherwise empty.
std::string revision_of(const RunStart& start, bool asks_git);

// The path by which a history knows an image of `manx run`.
std::string stored_path(const std::string& image);

// Adds a run that could not start, so that the one before does not pass for the latest. It is entered for the
// known images at or under `paths`, or with no paths, for all. Does nothing if there is no usable history.
void record_refusal(const std::string& path, RunStart start, bool by_farm,
                    const std::vector<std::string>& paths, const std::string& error, ExitCode code);

// Stands in the same way for a run that is still building, in case it is killed. It is taken out again when
// this is destroyed.
class PendingRun {
 public:
  explicit PendingRun(const std::string& path);
  PendingRun(const PendingRun&) = delete;
  ~PendingRun();

 private:
  std::unique_ptr<Database> database_;  // null if there is no usable history
  int64_t run_ = 0;
};

// For --history. `scopes` is by image, as far as they are known. Throws InputError if the file cannot be
// used.
std::unique_ptr<Listener> make_history_report(const std::string& path, bool asks_git,
                                              std::vector<Scope> scopes);

}  // namespace manx::history
