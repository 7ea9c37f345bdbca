// made_results.hpp: writes stored results that no real run is needed for.
#pragma once
#include <string>
#include <vector>

#include "tests/support/command.hpp"

namespace tests {

struct MadeResult {
  std::string test;
  std::string board;
  std::string verdict = "pass";
  Words tags;
  std::string why;  // a failure's message, or else the reason. "on=" marks a test for another board.
  std::string output;
};

// One whole run, with an image for each board. Returns `path`.
std::string write_results(const std::string& path, const std::vector<MadeResult>& results);

}  // namespace tests
