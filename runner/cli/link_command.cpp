// link_command.cpp: `manx link` runs a link command so that fakes take effect and no test is left out.
#include <fmt/format.h>

#include <cstdio>
#include <memory>

#include "cli/command.hpp"
#include "linker/fake_link.hpp"
#include "linker/own_names.hpp"
#include "support/error.hpp"
#include "system/processes.hpp"

namespace manx {
namespace {

ExitCode link_image(linking::Words& command, const std::string& compile_commands,
                    const std::string& objcopy) {
  command = linking::unwrap_own_names(command);
  if (const std::optional<CapturedRun> run = linking::link_tests(command, compile_commands, objcopy)) {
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
  const auto compile_commands = std::make_shared<std::string>();
  const auto objcopy = std::make_shared<std::string>();
  return {"link",
          "Link an image that has fakes, or tests in libraries",
          "manx link -- gcc sensor_test.o sensor.o i2c.o $(MANX_OBJECTS) -o tests",
          {{"WORD...", "", "The link command, after --",
            [command](const std::string& word) { command->push_back(word); }},
           text_option("--compile-commands", "FILE", "How to compile again a file that would miss a fake",
                       *compile_commands),
           text_option("--objcopy", "PROGRAM",
                       "The objcopy to use if the compiler's own cannot edit an object", *objcopy)},
          [command, compile_commands, objcopy] { return link_image(*command, *compile_commands, *objcopy); }};
}

}  // namespace manx
