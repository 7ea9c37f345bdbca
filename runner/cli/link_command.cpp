// link_command.cpp: `manx link` runs a link command so that fakes take effect and no test is left out.
#include <fmt/format.h>

#include <cstdio>
#include <memory>

#include "cli/commands.hpp"
#include "linker/image_link.hpp"
#include "linker/link_record.hpp"
#include "linker/own_names.hpp"
#include "support/error.hpp"
#include "system/processes.hpp"

namespace manx {
namespace {

ExitCode run_link(linking::Words& command, const linking::LinkOptions& options) {
  record_link(program_words());
  command = linking::unwrap_own_names(command);
  if (const std::optional<CapturedRun> run = linking::link_image(command, options)) {
    std::fputs(run->output.c_str(), stderr);
    return run->status == 0 ? exit_passed : exit_failed;
  }
  exec_program(command[0], command);
  throw InputError({}, fmt::format("cannot start {}: {}", command[0], system_reason()),
                   "give the whole link command after --");
}

}  // namespace

Command link_command() {
  const auto command = std::make_shared<linking::Words>();
  const auto options = std::make_shared<linking::LinkOptions>();
  return {"link",
          "Link an image that has fakes, or tests in libraries",
          "manx link -- gcc sensor_test.o sensor.o i2c.o $(MANX_OBJECTS) -o tests",
          {{"WORD...", "", "The link command, after --",
            [command](const std::string& word) { command->push_back(word); }},
           text_option("--compile-commands", "FILE", "How to compile again a file that would miss a fake",
                       options->compile_commands),
           text_option("--objcopy", "PROGRAM",
                       "The objcopy to use if the compiler's own cannot edit an object", options->objcopy),
           flag_option("--split", "If the tests do not fit the chip, link them in parts that run as one",
                       options->splits),
           flag_option("--attached", "Take the place of an SDK's fault handlers, and join its malloc to HEAP",
                       options->is_attached)},
          [command, options] { return run_link(*command, *options); }};
}

}  // namespace manx
