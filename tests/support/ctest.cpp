#include "tests/support/ctest.hpp"

namespace tests {

// A line is like "1/2 Test #1: a.b .........***Failed    0.01 sec".
std::map<std::string, std::string> ctest_results(const Path& folder, const Words& options) {
  const std::string output = run(Words{"ctest", "--test-dir", folder} + options).output;
  std::map<std::string, std::string> results;
  for (const std::string_view line : manx::split(output, "\n")) {
    const size_t dots = line.rfind(" ...");
    if (!manx::contains(line, " Test ") || dots == std::string_view::npos) continue;
    const size_t name = line.find(": ") + 2;
    const std::string_view rest = line.substr(line.find_first_not_of(" .*", dots));
    results.emplace(line.substr(name, dots - name), rest.substr(0, rest.find("  ")));
  }
  return results;
}

}  // namespace tests
