// commands.hpp: what each command does once its options are read. Each throws InputError before it starts
// anything.
#pragma once
#include "cli/options.hpp"

namespace manx {

ExitCode list_tests(const ListOptions& options);
ExitCode run_tests(const RunOptions& options);

}  // namespace manx
