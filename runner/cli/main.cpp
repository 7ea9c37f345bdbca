// main.cpp: the manx program.
#include <cstdio>

#include "cli/commands.hpp"

int main(int count, char** words) {
  using namespace manx;
  try {
    const auto options = parse_options(count, words);
    if (const auto* run = std::get_if<RunOptions>(&options)) return run_tests(*run);
    if (const auto* list = std::get_if<ListOptions>(&options)) return list_tests(*list);
    return std::get<ExitCode>(options);
  } catch (const InputError& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return exit_usage;
  } catch (const std::exception& error) {
    std::fprintf(stderr, "%s%s\n",
                 dynamic_cast<const Error*>(&error) != nullptr ? "" : "error: ", error.what());
    return exit_rig;
  }
}
