// Suites of GoogleTest and CppUTest get their library's verdicts, beside Manx's own tests.
#include <cstdlib>
#include <filesystem>
#include <string>

#include "tests/bench/footprint.hpp"
#include "tests/support/builds.hpp"
#include "tests/support/expectations.hpp"

using namespace tests;

namespace {

std::string suite(const std::string& name, const std::string& board) {
  return build_image("tests/adapter_fixtures", name, {board, board == "pc" ? "-O0" : "-Os"});
}

void check_ending(const std::string& image, const std::string& test, const std::string& message) {
  const Report report = manx_run({image, "-t", test});
  CHECK_EQ(report.status, 1);
  CHECK(has(report.output, message));
}

// Runs the tests in this order.
Report run_in_order(const std::string& board, const std::string& lines, const Words& options = {}) {
  const std::string image = suite("googletest_endings", board);
  return manx_run(Words{image, "--list", write_file("order.txt", lines)} + options);
}

void check_exit_fails(const Report& report, const std::string& message) {
  CHECK_EQ(report.status, 1);
  CHECK(has(report.names(), "(exit)"));
  CHECK(has(report.output, message));
}

void check_restarts(const std::string& board) {
  const Scratch scratch;
  check_exit_fails(run_in_order(board, "Ending.leaked_mock\nown.faults\nEnding.good"), "should be deleted");
  check_exit_fails(run_in_order(board, "Pair.locks\nown.faults\nPair.dies"), "Value of: is_locked");
  check_exit_fails(run_in_order(board, "Ending.leaked_mock\nEnding.crashes"), "should be deleted");
  CHECK_EQ(run_in_order(board, "Ending.good\nown.faults\nEnding.dies").verdicts(), "pass pass pass");
  if (board == "pc") return;
  check_exit_fails(run_in_order(board, "Ending.static_mock\nEnding.dies"), "never called");
  check_exit_fails(run_in_order(board, "Pair.locks\nPair.dies"), "Value of: is_locked");
}

void check_own_tests_alone(const std::string& board) {
  const Scratch scratch;
  check_exit_fails(run_in_order(board, "own.status"), "main ended with status 4");
  CHECK_EQ(run_in_order(board, "own.good").verdicts(), "pass");
}

void check_batches(const std::string& board) {
  const Report report = manx_run({suite("googletest_endings", board), "-t", "All/*"});
  CHECK_EQ(report.results.size(), 100U);
  CHECK_EQ(report.status, 0);
  // A command for each test would take more than this by itself.
  CHECK_LT(report.wire_bytes, 100U * 32);
}

void check_googletest(const std::string& board) {
  check_fixture(suite("googletest", board));
  const std::string image = suite("googletest_endings", board);
  CHECK_EQ(manx_run({image, "-t", "Ending.good", "--repeat", "2"}).verdicts(), "pass");
  CHECK_EQ(manx_run({image, "-t", "Ending.endless_main", "--timeout", "1s"}).verdicts(),
           board == "pc" ? "timeout" : "pass");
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

void check_cpputest_ending(const std::string& board) {
  const std::string image = suite("cpputest", board);
  CHECK_EQ(manx_run({image, "-t", "own.pass_check"}).verdicts(), "pass");
  check_exit_fails(manx_run({image, "-t", "Plain.pass_*"}), "main ended with status 3");
}

}  // namespace

TEST(adapters, googletest_judges_on_the_pc) { check_googletest("pc"); }

TEST(adapters, a_restart_hides_nothing_that_earlier_tests_left) { check_restarts("pc"); }
TEST(adapters, main_ends_after_a_selection_of_own_tests) { check_own_tests_alone("pc"); }
TEST(adapters, tests_share_commands) { check_batches("pc"); }

TEST(adapters, the_exit_handlers_of_a_shared_library_run) {
  const Scratch scratch;
  check_exit_fails(run_in_order("pc", "Ending.library\nown.good"), "found a leak");
  for (const char* option : {"--repeat", "--retries"})
    check_exit_fails(run_in_order("pc", "Ending.library", {option, "2"}), "found a leak");
}

TEST(adapters, a_failed_ending_is_not_mended_by_running_the_last_test_again) {
  const Scratch scratch;
  const std::string lines = "Ending.leaked_mock\nEnding.good";
  CHECK_EQ(run_in_order("pc", lines, {"--retries", "2"}).verdicts(), "pass pass fault");
  check_exit_fails(run_in_order("pc", lines, {"--failed"}), "should be deleted");
}

TEST(adapters, a_failed_tear_down_of_a_suite_is_not_mended_by_running_its_last_test_alone) {
  const Scratch scratch;
  std::filesystem::copy_file(suite("googletest_endings", "pc"), "image");
  CHECK_EQ(manx_run({"./image", "-t", "Pair.locks", "-t", "Pair.idles"}).verdicts(), "pass fail");
  const Report again = manx_run({"./image", "--failed"});
  CHECK_EQ(again.status, 1);
  CHECK(has(again.output, "in TearDownTestSuite"));
}

TEST(adapters, the_name_of_a_row_lasts_until_the_summary) {
  const Scratch scratch;
  CHECK(has(run_in_order("pc", "own.is_small(123456789)").output, "-t 'own.is_small(123456789)'"));
}

TEST(adapters, an_image_that_is_started_by_hand_lists_and_runs_its_tests) {
  const Outcome outcome = run({suite("googletest", "pc"), "-t", "Plain.pass_*", "-t", "Plain.fail_twice"});
  CHECK_EQ(outcome.status, 1);
  CHECK(has(outcome.output, "1 passed, 1 failed"));
}

TEST(adapters, cpputest_judges_on_the_pc) {
  check_fixture(suite("cpputest", "pc"));
  check_cpputest_ending("pc");
  check_fixture(suite("cpputest", "pc"), {"--isolate"});
}

TEST(adapters, googletest_judges_on_a_board, "@flags") {
  check_googletest("qemu-m3");
  check_restarts("qemu-m3");
  check_own_tests_alone("qemu-m3");
  check_batches("qemu-m3");
}

TEST(adapters, manx_adds_little_flash_to_googletest, "@flags") {
  const std::string image = suite("least", "qemu-m3");
  CHECK_EQ(manx_run({image}).verdicts(), "pass");
  const size_t with_manx = bench::footprint_of(image).flash_bytes;
  const size_t alone = bench::footprint_of(suite("least_alone", "qemu-m3")).flash_bytes;
  CHECK_GT(with_manx, alone);
  CHECK_LE(with_manx, alone + bench::max_bytes_added_to_googletest);
}

TEST(adapters, a_pc_image_is_executed_once_for_its_listing_and_its_run) {
  const std::string image = suite("googletest_endings", "pc");
  const Scratch scratch;
  setenv("SERVERS_FILE", "servers", 1);
  CHECK_EQ(manx_run({image, "-t", "Ending.good"}).verdicts(), "pass");
  unsetenv("SERVERS_FILE");
  const std::string text = file_text("servers");
  const auto servers = manx::split(text, "\n");
  REQUIRE_EQ(servers.size(), 2U);
  CHECK_EQ(servers[0], servers[1]);
}

TEST(adapters, cpputest_judges_on_a_board, "@flags") {
  if (getenv("CPPUTEST_HOME") == nullptr) SKIP("set CPPUTEST_HOME to CppUTest's sources");
  check_fixture(suite("cpputest", "qemu-m3"));
  check_cpputest_ending("qemu-m3");
}
