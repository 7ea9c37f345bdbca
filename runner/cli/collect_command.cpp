// collect_command.cpp: `manx collect` runs a command that compiles or links a Unity program.
#include <algorithm>
#include <cstdio>
#include <memory>

#include "cli/commands.hpp"
#include "frameworks/unity/build_steps.hpp"
#include "linker/compiler_command.hpp"
#include "linker/link_record.hpp"
#include "support/error.hpp"

namespace manx {
namespace {

InputError not_a_build_command() {
  return {{},
          "manx collect takes a command of the build, and not a test file",
          "put 'manx collect --' before each command that compiles the suite, and before its link"};
}

ExitCode collect(const unity::Words& command) {
  if (command.size() < 2 || command[0].ends_with(".c") || command[0].ends_with(".cpp"))
    throw not_a_build_command();
  const unity::Words words = with_response_files(command, "");
  const auto has = [&](const char* option) { return std::ranges::count(words, option) != 0; };
  if (has("-E") || has("-S") || has("-M") || has("-MM") || has("-fsyntax-only")) {
    throw InputError({}, "the command makes neither an object nor a program", "run it without manx collect");
  }
  const CapturedRun run = has("-c") ? unity::compile_step(command) : unity::link_step(command);
  // It replaces the record of a `manx link` within the command.
  if (!has("-c")) record_link(program_words());
  std::fputs(run.output.c_str(), stderr);
  return run.status == 0 ? exit_passed : exit_failed;
}

}  // namespace

Command collect_command() {
  const auto command = std::make_shared<unity::Words>();
  const auto refuse = [](const std::string& /*value*/) { throw not_a_build_command(); };
  return {"collect",
          "Compile or link a Unity suite, and collect its tests",
          "manx collect -- gcc $(MANX_CFLAGS) -c test_led.c -o test_led.o",
          {{"WORD...", "", "The command, after --",
            [command](const std::string& word) { command->push_back(word); }},
           {"-o,--out", "FILE", "", refuse}},
          [command] { return collect(*command); }};
}

}  // namespace manx
