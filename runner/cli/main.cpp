// main.cpp: the manx program, and its commands in the order of its help.
#include "cli/commands.hpp"

namespace manx {
namespace {

Command tool(const char* name, const char* program, const char* summary) {
  return {.name = name, .summary = summary, .program = program};
}

std::vector<Command> all_commands() {
  std::vector<Command> all;
  const auto add = [&](const char* heading, auto... commands) {
    ((all.emplace_back(std::move(commands)).heading = heading), ...);
  };
  add("Run tests", test_command(), run_command(), list_command(), debug_command(), report_command(),
      history_command());
  add("Design tests", tool("fake", "manx-fake", "Write the fakes for a header"),
      tool("model", "manx-model", "Specify by enumeration, test from a usage model, and certify reliability"),
      tool("story", "manx-story", "Turn user stories into test cases, and run them"),
      tool("paths", "manx-paths", "Show which independent paths the tests have not taken"),
      tool("mutate", "manx-mutate", "Show which small changes to the code no test notices"));
  add("A rack of boards", tool("farm", "manx-farm", "Test every build on every board, and show the results"),
      tool("board", "manx-farm", "Use a board of the farm by hand"));
  add("Set up", init_command(), doctor_command(), completion_command(), man_command());
  add("For CMake",
      tool("ceedling", "manx-ceedling", "Plan the programs of a Ceedling project, and write its mocks"));
  add("Without CMake", collect_command(), link_command(), stamp_command());
  return all;
}

}  // namespace
}  // namespace manx

int main(int count, char** words) { return manx::run_program(manx::all_commands, count, words); }
