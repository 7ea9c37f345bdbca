// outside_test.cpp: proves, with none of Manx's code, that a failed test is seen.
//
// Every other test is judged by the runner that it tests. One that called everything a pass would
// satisfy them all, and not this.
#include <sys/wait.h>

#include <array>
#include <cstdio>
#include <string>

namespace {

struct Expectation {
  const char* options;
  int status;
  const char* text;
};

constexpr std::array<Expectation, 8> expectations = {{
    {"-t known.passes", 0, "1 passed, 0 failed"},
    {"-t known.fails", 1, "known_verdicts.c:5: error: known.fails: CHECK_EQ(1, 2)"},
    {"-t known.crashes", 1, "1 faulted"},
    {"-t known.skips", 4, "0 passed"},
    {"-t known.missing", 2, "no test matches"},
    {"", 1, "1 passed, 1 failed, 1 faulted, 1 skipped"},
    {"--json /dev/stdout", 1, R"("counts":{"pass":1,"skip":1,"fail":1,"fault":1,)"},
    {"--junit /dev/stdout", 1, R"(tests="4" failures="1" errors="1")"},
}};

bool holds(const std::string& command, const Expectation& expectation) {
  // NOLINTNEXTLINE(bugprone-command-processor)
  FILE* pipe = popen((command + expectation.options + " 2>&1").c_str(), "r");
  if (pipe == nullptr) return false;
  std::string output;
  for (int c = 0; (c = fgetc(pipe)) != EOF;) output += static_cast<char>(c);
  const int status = pclose(pipe);
  if (WIFEXITED(status) && WEXITSTATUS(status) == expectation.status &&
      output.find(expectation.text) != std::string::npos)
    return true;
  std::printf("with '%s', expected status %d and '%s', but got %d and:\n%s\n", expectation.options,
              expectation.status, expectation.text, WEXITSTATUS(status), output.c_str());
  return false;
}

}  // namespace

int main(int count, char** words) {
  if (count != 3) {
    std::puts("usage: outside_test RUNNER KNOWN_VERDICTS_IMAGE");
    return 2;
  }
  const std::string command = std::string("'") + words[1] + "' run '" + words[2] + "' ";
  size_t passed = 0;
  for (const Expectation& expectation : expectations) passed += holds(command, expectation) ? 1 : 0;
  std::printf("%zu passed, %zu failed from outside\n", passed, expectations.size() - passed);
  return passed == expectations.size() ? 0 : 1;
}
