// project_run.hpp: one round of `manx test`. It builds for each board, and runs the images as CTest would.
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

// Throws InputError before it runs any test.
ExitCode build_and_run(ProjectRunOptions& options);

// The lists, stories and other files that a run of this build reads.
std::set<std::string> inputs_of_tests(const ProjectRunOptions& options, const BoardBuild& build);

}  // namespace manx
