// Suites of GoogleTest and CppUTest get their library's verdicts, beside Manx's own tests.
#include <cstdlib>
#include <string>

#include "tests/support/builds.hpp"
#include "tests/support/expectations.hpp"

using namespace tests;

namespace {

std::string suite(const std::string& name, const std::string& board) {
  return build_image("tests/adapter_fixtures", name, {board});
}

void check_ending(const std::string& image, const std::string& test, const std::string& message) {
  const Report report = manx_run({image, "-t", test});
  CHECK_EQ(report.status, 1);
  CHECK(has(report.output, message));
}

void check_googletest(const std::string& board) {
  check_fixture(suite("googletest", board));
  const std::string image = suite("googletest_endings", board);
  CHECK_EQ(manx_run({image, "-t", "Ending.good", "--repeat", "2"}).verdicts(), "pass");
  CHECK_EQ(manx_run({image, "-t", "Ending.endless_main", "--timeout", "1s"}).verdicts(), "pass");
  CHECK_EQ(manx_run({image, "-t", "Ending.hangs*", "--timeout", "1s"}).verdicts(), "timeout");
  check_ending(image, "Ending.environment", "Value of: fails_tear_down");
  check_ending(image, "Ending.status", "main ended with status 3");
  check_ending(image, "Ending.static_mock", "never called");
  check_ending(image, "Ending.leaked_mock", "should be deleted but never is");
  check_ending(image, "GoogleTestVerification.*", "never instantiated");
  CHECK_EQ(
      manx_run({image, "--isolate", "-t", "Ending.good", "-t", "Ending.environment", "-t", "Ending.stat*"})
          .verdicts(),
      "pass fail fail fail");
}

}  // namespace

TEST(adapters, googletest_judges_on_the_pc) { check_googletest("pc"); }

TEST(adapters, an_image_that_is_started_by_hand_lists_and_runs_its_tests) {
  const Outcome outcome = run({suite("googletest", "pc"), "-t", "Plain.pass_*", "-t", "Plain.fail_twice"});
  CHECK_EQ(outcome.status, 1);
  CHECK(has(outcome.output, "1 passed, 1 failed"));
}

TEST(adapters, cpputest_judges_on_the_pc) {
  check_fixture(suite("cpputest", "pc"));
  check_fixture(suite("cpputest", "pc"), {"--isolate"});
}

TEST(adapters, googletest_judges_on_a_board, "@flags") { check_googletest("qemu-m3"); }

TEST(adapters, cpputest_judges_on_a_board, "@flags") {
  if (getenv("CPPUTEST_HOME") == nullptr) SKIP("set CPPUTEST_HOME to CppUTest's sources");
  check_fixture(suite("cpputest", "qemu-m3"));
}
