// project_run.hpp: runs the images of CMake builds as CTest would, for `manx test` and for `manx run DIR`.
#pragma once
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "cli/run_options.hpp"
#include "project/board_build.hpp"

namespace manx {

struct ProjectRunOptions {
  ProjectOptions project;
  RunOptions run;
  // Those of `manx run` that were on the command line, with their values. They win over an image's ARGS.
  std::vector<std::pair<Option, std::string>> given;
};

// Those of `manx run`, which also note in `given` that they were.
std::vector<Option> noted_run_options(ProjectRunOptions& options);

// Each throws InputError before it runs any test.
ExitCode build_and_run(ProjectRunOptions& options);
// For the images and folders on the command line.
ExitCode find_and_run(ProjectRunOptions& options);

// For a tool that runs them itself: puts the images of each folder in its place, and gives each the options
// and the working folder that its build lists. Throws InputError.
void find_project_images(ProjectRunOptions& options);

// The lists, stories and other files that a run of this build reads.
std::set<std::string> inputs_of_tests(const ProjectRunOptions& options, const BoardBuild& build);

}  // namespace manx
