// main.cpp: the manx program.
#include <cstdio>

#include "cli/command.hpp"
#include "support/error.hpp"

int main(int count, char** words) {
  using namespace manx;
  try {
    return run_command_line(count, words);
  } catch (const InputError& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return exit_usage;
  } catch (const std::exception& error) {
    std::fprintf(stderr, "%s%s\n",
                 dynamic_cast<const Error*>(&error) != nullptr ? "" : "error: ", error.what());
    return exit_rig;
  }
}
