// link_command.cpp: `manx link` runs a link command, and lets fakes replace functions that it links.
#include <fmt/format.h>
#include <unistd.h>

#include <cstdio>
#include <memory>

#include "cli/command.hpp"
#include "link/fake_link.hpp"
#include "support/error.hpp"

namespace manx {
namespace {

ExitCode link_image(linking::Words& command) {
  if (const std::optional<CapturedRun> run = linking::link_with_fakes(command)) {
    std::fputs(run->output.c_str(), stderr);
    return run->status == 0 ? exit_passed : exit_failed;
  }
  std::vector<char*> words;
  for (std::string& word : command) words.push_back(word.data());
  words.push_back(nullptr);
  execvp(words[0], words.data());
  throw InputError({}, fmt::format("cannot start {}: {}", command[0], system_reason()),
                   "give the whole link command after --");
}

}  // namespace

Command link_command() {
  const auto command = std::make_shared<linking::Words>();
  return {"link",
          "Link an image whose fakes replace real functions",
          "manx link -- gcc sensor_test.o sensor.o i2c.o $(MANX_OBJECTS) -o tests",
          {{"WORD...", "", "The link command, after --",
            [command](const std::string& word) { command->push_back(word); }}},
          [command] { return link_image(*command); }};
}

}  // namespace manx
