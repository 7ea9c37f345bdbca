// test_command.cpp: `manx test`. With --watch, each round is a process of its own, so none inherits any
// state.
#include <filesystem>
#include <memory>
#include <set>

#include "cli/commands.hpp"
#include "cli/project_run.hpp"
#include "project/dependencies.hpp"
#include "project/file_watch.hpp"
#include "support/text.hpp"
#include "system/interruption.hpp"
#include "system/notices.hpp"
#include "system/streamed_program.hpp"

namespace manx {
namespace {

struct TestCommandOptions : ProjectRunOptions {
  bool watch = false;
  std::string round;  // of --watch: "failed-first" or "usual"
};

// A test may fail only after others have run, so a pass in another order proves too little.
constexpr auto exit_passed_out_of_order = static_cast<ExitCode>(78);

int run_round(const char* order) {
  std::vector<std::string> command{program_name(), "test", "--round", order};
  command.insert(command.end(), program_words().begin() + 1, program_words().end());
  return run_streamed(command, {.lines = StreamOptions::Lines::none});
}

ExitCode watch_project(const TestCommandOptions& options) {
  const std::vector<BoardBuild> builds = builds_of(options.project);
  handle_signals();
  FileWatch watch({std::filesystem::canonical(options.project.source)}, options.project.build_root());
  do {
    watch.begin_run();
    if (run_round("failed-first") == exit_passed_out_of_order && !was_interrupted()) {
      notify("what failed passes when it runs first; now all run in their usual order\n");
      run_round("usual");
    }
    if (was_interrupted()) break;
    std::set<std::string> inputs;
    for (const BoardBuild& build : builds) {
      inputs.merge(inputs_of_build(build.folder()));
      inputs.merge(inputs_of_tests(options, build));
    }
    watch.end_run(std::move(inputs));
    notify("watching for changes; Ctrl-C stops\n\n");
  } while (watch.wait_for_change());
  return exit_interrupted;
}

ExitCode test_project(TestCommandOptions& options) {
  if (options.watch && options.round.empty()) return watch_project(options);
  options.run.runs_failed_first = options.round == "failed-first";
  const ExitCode code = build_and_run(options);
  return code == exit_passed && options.run.was_reordered ? exit_passed_out_of_order : code;
}

void add_project_options(Command& command, TestCommandOptions& options) {
  ProjectOptions& project = options.project;
  const auto take_boards = [&](const std::string& text) {
    if (split(text, ",").empty())
      throw InputError({}, "--on names no board", "write it like --on pc,qemu-m3");
    for (const std::string_view board : split(text, ",")) project.boards.emplace_back(board);
  };
  command.add_options(
      "The build",
      {{"--on", "BOARD,...", "Shipped boards, or the folders or board.toml files of your own (pc)",
        take_boards},
       flag_option("--watch", "Build and run again after each save", options.watch),
       {"-D", "NAME[=VALUE]", "Set a CMake variable",
        [&](const std::string& text) {
          project.cmake_options.push_back("-D" + text + (contains(text, "=") ? "" : "=ON"));
        }},
       {"--cmake", "OPTION", "Give CMake any other option, as in --cmake=--preset=ci",
        [&](const std::string& text) { project.cmake_options.push_back(text); }},
       text_option("--toolchain", "FILE", "Your own toolchain file, for each board but the PC",
                   project.toolchain),
       text_option("-S,--source", "DIR", "The project's top folder (.)", project.source),
       text_option("-B,--build", "DIR", "Where each board gets a build folder (build/ in the project)",
                   project.build),
       text_option("--round", "ORDER", "", options.round)});
}

}  // namespace

Command test_command() {
  const auto options = std::make_shared<TestCommandOptions>();
  Command command{"test",
                  "Configure and build a CMake project, and run its tests",
                  "manx test --on pc,qemu-m3 --watch",
                  {},
                  [options] { return test_project(*options); }};
  add_project_options(command, *options);
  for (const Option& option : noted_run_options(*options)) {
    if (!option.is_positional() && !option.help.empty()) command.options.push_back(option);
  }
  command.on_error = [options](const std::string& error, ExitCode code) {
    options->run.report_error(error, code);
  };
  return command;
}

}  // namespace manx
