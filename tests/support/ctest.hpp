// ctest.hpp: runs CTest in a build folder, and reads what it printed.
#pragma once
#include <map>

#include "tests/support/command.hpp"
#include "tests/support/paths.hpp"

namespace tests {

// By each test's name: "Passed", "Failed", "Skipped" or "Not Run".
std::map<std::string, std::string> ctest_results(const Path& folder, const Words& options = {});

}  // namespace tests
