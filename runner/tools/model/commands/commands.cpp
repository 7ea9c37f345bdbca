#include "tools/model/commands/commands.hpp"

std::vector<manx::Command> manx::tool_commands() {
  using namespace model;
  return {{.name = "model",
           .summary = "Specify by enumeration, test from a usage model, and certify reliability",
           .example = "manx model random lamp.tml -n 300 --seed 1 -o lamp.tests",
           .subcommands = {extend_command(), check_command(), doc_command(), code_command(), learn_command(),
                           analyze_command(), cover_command(), conform_command(), random_command(),
                           likely_command(), certify_command()}}};
}
