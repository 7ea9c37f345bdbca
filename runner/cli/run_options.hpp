// run_options.hpp: everything that `manx run` can be told.
#pragma once
#include <cstdint>
#include <memory>
#include <set>

#include "cli/ctest.hpp"
#include "cli/launch_options.hpp"
#include "cli/plan_options.hpp"
#include "cli/report_options.hpp"
#include "report/last_failures.hpp"
#include "run/image_run.hpp"

namespace manx {

// What a tool adds to the run that it starts. Each part may be empty.
struct RunExtension {
  // Stands for "run IMAGE... --list FILE" in the command that repeats what failed.
  std::vector<std::string> command;
  std::vector<std::string> selection;   // its own options that choose the tests
  std::vector<std::string> unselected;  // the scenarios that they leave out, or that lack code
  std::vector<std::string> inputs;
  FailureRecord record = FailureRecord::of_tests;
  std::function<void(Job&)> amend_job;
  // May add listeners, and images whose results come from `after_images`.
  std::function<void(RunStart&, EventStream&)> before_start;
  std::function<void(EventStream&)> after_images;
};

struct RunOptions;

// What its build says of one image.
struct ProjectImage {
  std::shared_ptr<RunOptions> options;  // its LIST and ARGS, and over them those of the command line
  std::string folder;                   // in which it runs on the PC
  bool has_stories = false;
  std::vector<std::string> story_titles;
  size_t selected_stories = 0;
  size_t planned_stories = 0;
  std::function<std::vector<PlannedJob>()> story_jobs;  // once they have run
};

struct RunOptions {
  // As a child of `manx test`, a run prints no report. For the plan alone, it starts nothing.
  enum class Part : uint8_t { none, plan, run };

  PlanOptions plan;
  LaunchOptions launch;
  ReportOptions reports;
  CtestChoice ctest;
  RunSettings settings;
  RunExtension extension;
  std::vector<ProjectImage> project;  // by image, or empty
  Part part = Part::none;
  bool shares_limits = false;  // with the other parts, so the parent checks that each limit is of use
  bool only_failed = false;
  bool keeps_tests_before = false;  // those that failed
  bool needs_confirming = false;    // since only_failed left some of them out
  bool fails_fast = false;
  bool runs_failed_first = false;
  bool was_reordered = false;  // by that
  bool manual = false;
  std::string answers;
  std::string coverage;  // a folder
  bool step = false;
  bool shuffle = false;
  std::optional<uint64_t> seed;
  unsigned shard = 1;
  unsigned shard_count = 1;
  unsigned jobs = 0;  // 0 for one on each core
  bool parallel = false;
  std::vector<std::string> layouts;  // by image: those of --spread, and after the run those that came about
  std::vector<std::string> missing_images;  // the errors of those that a folder should hold
  std::vector<std::pair<std::string, std::string>> properties;
  std::set<std::string> image_histories;  // those that the ARGS of a project's images name

  // What decides how one image is run.
  [[nodiscard]] RunOptions& of_image(size_t index) {
    return project.empty() ? *this : *project[index].options;
  }

  // For the command that repeats what failed.
  [[nodiscard]] RunWords words() const;

  // Those that the run is added to.
  [[nodiscard]] std::set<std::string> histories() const {
    return reports.history.empty() ? image_histories : std::set{reports.history};
  }

  // For Command::on_error.
  void report_error(const std::string& error, ExitCode code) const;

  // The files that the run reads.
  [[nodiscard]] std::vector<std::string> inputs() const;
};

void add_run_options(Command& command, RunOptions& run);

}  // namespace manx
