// run_command.cpp: `manx run`.
#include "cli/run.hpp"

namespace manx {

Command run_command() {
  const auto options = std::make_shared<RunOptions>();
  Command command{"run",
                  "Run the tests of one or more images",
                  "manx run led_tests.elf -t 'led.*' --junit results.xml",
                  {},
                  [options] { return run_tests(*options); }};
  add_run_options(command, *options);
  command.on_error = [options](const std::string& error, ExitCode code) {
    options->report_error(error, code);
  };
  return command;
}

}  // namespace manx
