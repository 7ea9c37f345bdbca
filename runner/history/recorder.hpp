// recorder.hpp: writes one run into a history.
//
// A run has no exit code until it is finished, which is how one that was cut short is known.
#pragma once
#include <cstdint>

#include "events/events.hpp"
#include "history/database.hpp"

namespace manx::history {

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

  // `board` is the farm's name for the one that ran it.
  void add(const Result& result, int64_t image, std::string_view board = "");
  void add_problem(std::string_view message);
  void finish(double seconds, ExitCode exit_code);

 private:
  void add_measurements(const Result& result, int64_t test, int64_t image);

  Database& database_;
  int64_t run_ = 0;
};

// The run's `commit` property. Without one, and if `asks_git`, the commit of the working folder, with
// "-dirty" after it if a tracked file is changed. Otherwise empty.
std::string revision_of(const RunStart& start, bool asks_git);

// For --history. Throws InputError if the file cannot be used.
std::unique_ptr<Listener> make_history_report(const std::string& path, bool asks_git);

}  // namespace manx::history
