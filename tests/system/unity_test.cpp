// Suites that were written for Unity get the verdicts that Unity gives, on the PC and on ARM.
#include "tests/support/builds.hpp"
#include "tests/support/expectations.hpp"

using namespace tests;

namespace {

std::string suite(const std::string& name, const Build& build = {}) {
  return build_image("tests/unity_fixtures", name, build);
}

void check_what_was_compiled(const Build& build) {
  for (const char* name :
       {"twins_made_test_made", "twins_twin_test_made", "twins_ping", "surroundings", "sketch"})
    check_fixture(suite(name, build));
  CHECK_EQ(
      squeeze(call_manx({"list", suite("twins_made_test_made", build)}).output),
      "test_made.test_fail_included test_made.test_pass_channel_1 test_made.test_fail_channel_2 "
      "test_made.test_pass_spliced test_made.test_fail_with_attributes "
      R"(test_made.test_pass_rows(origin, STEP, "%[a-z]\n") test_made.test_pass_rows((Point){1, -1}, 1.0, "\"") )"
      "test_made.test_pass_made_row(1) test_made.test_fail_made_row(2)");
}

}  // namespace

TEST_WITH(unity, gives_true_verdicts, (const char*, board), (const char*, flags), (const char*, compiler)) {
  for (const char* name : {"each_assertions", "each_collected", "each_own_main", "each_endless_main",
                           "each_runner", "groups", "old_style"}) {
    check_fixture(suite(name, {board, flags, compiler}));
  }
}
CASE(unity, gives_true_verdicts, "pc", "-O0", "gcc");
CASE(unity, gives_true_verdicts, "pc", "-O2", "clang");
CASE(unity, gives_true_verdicts, "qemu-m3", "-Os -flto", "gcc");
CASE(unity, gives_true_verdicts, "qemu-arm7", "-Os -mthumb", "gcc");

TEST_WITH(unity, runs_what_was_compiled, (const char*, board), (const char*, flags)) {
  check_what_was_compiled({board, flags});
}
CASE(unity, runs_what_was_compiled, "pc", "-O0");
CASE(unity, runs_what_was_compiled, "qemu-m3", "-Os -flto");

TEST(unity, runs_what_clang_compiled, "@flags") { check_what_was_compiled({"pc", "-O2", "clang"}); }

TEST(unity, lists_what_was_compiled_without_starting_it) {
  const Outcome outcome = run({"env", "PATH=/nowhere", runner_program(), "list",
                               suite("each_collected", {"qemu-m3", "-Os -flto"}), "-t", "*(*"});
  CHECK_EQ(outcome.output,
           "collected.test_pass_rows(LIMIT, \"a)\")\ncollected.test_pass_rows(1, "
           "\"b\")\ncollected.test_pass_rows(1, \"c\")\n"
           "collected.test_pass_rows(2, \"b\")\ncollected.test_pass_rows(2, "
           "\"c\")\ncollected.test_fail_range(4)\ncollected.test_fail_range(6)\n");
  CHECK_EQ(call_manx({"list", suite("each_collected"), "-t", "*left_out"}).status, 2);
}

TEST(unity, runs_the_tests_of_a_main_in_any_order) {
  const std::string image = suite("each_own_main");
  CHECK_EQ(manx_run({image}).names(),
           "own_main.test_pass_after_start own_main.test_fail_in_main own_main.test_fault_in_main "
           "own_main.test_pass_in_loop "
           "own_main.test_pass_in_loop#2 own_main.test_skip_in_second_group");
  const Scratch scratch;
  const std::string list = write_file(
      "x.tests", "own_main.test_pass_in_loop#2\nown_main.test_fail_in_main\nown_main.test_pass_after_start");
  CHECK_EQ(manx_run({image, "--list", list, "--repeat", "2"}).verdicts(), "pass fail pass");
  CHECK_EQ(manx_run({image, "--isolate"}).verdicts(), "pass fail fault pass pass skip");
}

TEST_WITH(unity, follows_a_main_wherever_it_goes, (const char*, board), (const char*, flags)) {
  const std::string image = suite("each_winding_main", {board, flags});
  const Report report = manx_run({image});
  CHECK_EQ(report.names(),
           "winding_main.test_probe winding_main.test_optional winding_main.test_last winding_main.main "
           "winding_main.test_passed_over");
  CHECK_EQ(report.verdicts(), "pass pass pass fail skip");
  CHECK(has(report.output, "main ended with status 7"));
  CHECK(has(report.output, " -t '*'"));
  CHECK_EQ(manx_run({image, "-t", "*", "--isolate"}).verdicts(), "pass pass pass fail skip");
  CHECK_EQ(manx_run({image, "-t", "*last"}).verdicts(), "pass");
  CHECK_EQ(manx_run({image, "--retries", "1"}).verdicts(), "pass error pass fail skip");
  // The last test answers for all that is not listed.
  CHECK_EQ(call_manx({"run", image, "--ctest-test=winding_main.test_probe"}).status, 0);
  const Outcome last = call_manx({"run", image, "--ctest-test=winding_main.test_last"});
  CHECK_EQ(last.status, 1);
  CHECK(has(last.output, "2 passed, 1 failed, 1 skipped"));
}
CASE(unity, follows_a_main_wherever_it_goes, "pc", "-O0");
CASE(unity, follows_a_main_wherever_it_goes, "qemu-m3", "-Os -flto");

TEST_WITH(unity, ends_the_suite_after_whichever_test_is_last, (const char*, board), (const char*, flags)) {
  const std::string image = suite("suite_end", {board, flags});
  CHECK_EQ(manx_run({image}).verdicts(), "pass pass pass");
  CHECK_EQ(manx_run({image, "-t", "*open*"}).verdicts(), "pass fail");
  CHECK_EQ(manx_run({image, "--isolate"}).verdicts(), "fail fail pass");
}
CASE(unity, ends_the_suite_after_whichever_test_is_last, "pc", "-O0");
CASE(unity, ends_the_suite_after_whichever_test_is_last, "qemu-m3", "-Os -flto");

TEST_WITH(unity, example_passes, (const char*, board)) {
  const Report report = manx_run({build_image("examples/unity", "checksum_tests", {board}),
                                  build_image("examples/unity", "frame_tests", {board})});
  CHECK_EQ(report.verdicts(), "pass pass pass pass pass");
}
CASE(unity, example_passes, "pc");
CASE(unity, example_passes, "qemu-m0");
