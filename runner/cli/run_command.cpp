// run_command.cpp: `manx run`.
#include <memory>

#include "cli/commands.hpp"
#include "cli/project_run.hpp"

namespace manx {

Command run_command() {
  const auto options = std::make_shared<ProjectRunOptions>();
  Command command{"run", "Run the tests of one or more images",
                  "manx run led_tests.elf -t 'led.*' --junit results.xml", noted_run_options(*options),
                  [options] { return find_and_run(*options); }};
  command.on_error = [options](const std::string& error, ExitCode code) {
    options->run.report_error(error, code);
  };
  return command;
}

}  // namespace manx
