// --parallel, and the command that repeats such a run.
#include <algorithm>
#include <set>

#include "tests/support/builds.hpp"
#include "tests/support/report.hpp"

using namespace tests;

namespace {

std::multiset<std::string> sorted_results(const Report& report) {
  std::multiset<std::string> results;
  for (const TestResult& result : report.results)
    results.insert(result.test + ' ' + result.verdict + ' ' + std::to_string(result.attempts));
  return results;
}

}  // namespace

TEST_WITH(parallel, gives_the_results_of_a_plain_run, (const char*, board), (const char*, flags)) {
  const std::string image = fixture("spread", {board, flags});
  const Scratch scratch;
  const Words words{image,        "-t", "!own.waits", "-t", "!own.second", "-t",       "!own.first",
                    "--generate", "9",  "--seed",     "1",  "-j3",         "--repeat", "2"};
  const Report plain = manx_run(words);
  for (const char* option : {"--parallel", "--spread=abcab"}) {
    const Report spread = manx_run(words + Words{option});
    CHECK(sorted_results(spread) == sorted_results(plain));
    CHECK_EQ(spread.status, 1);
  }
}
CASE(parallel, gives_the_results_of_a_plain_run, "pc", "-O0");
CASE(parallel, gives_the_results_of_a_plain_run, "qemu-m3", "-Os");

TEST(parallel, runs_the_other_tests_beside_a_slow_one, "@quick") {
  const Scratch scratch;
  write_file("t.c", R"(#include <manx/test.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>
static void fail_exit(void) { _exit(3); }
TEST(t, waits) { atexit(fail_exit); while (access("done", F_OK) != 0) usleep(1000); }
TEST(t, a) {}
TEST(t, b) {}
TEST(t, ends_the_wait) { atexit(fail_exit); fclose(fopen("done", "w")); }
)");
  must_run(
      Words{"gcc", "-g", "-I", installed_prefix() / "include", "t.c", "-Wl,--gc-sections", "-o", "image"} +
      target_objects());
  const Report report = manx_run({"image", "--parallel", "-j2"});
  CHECK_EQ(report.counts.at("pass"), 4);
  CHECK_EQ(report.results.size(), 5);
  CHECK_EQ(report["(exit)"].verdict, "fault");
  CHECK(manx::contains(report.output, " --spread ab3") || has(report.output, " --spread ba3"));
}

TEST(parallel, is_repeated_with_the_same_neighbours, "@quick") {
  const Words words{fixture("spread"), "-t", "own.first", "-t", "own.second", "-t", "own.last"};
  const Scratch scratch;
  CHECK_EQ(manx_run(words + Words{"--spread", "aba"}).verdicts(), "pass pass pass");
  const Report together = manx_run(words + Words{"--spread", "b2a"});
  CHECK_EQ(together["own.second"].verdict, "fail");
  CHECK(has(together.output, " --spread b2a"));
  CHECK_EQ(manx_run(words + Words{"--spread", "2a"}).status, 2);
}

TEST(parallel, gives_every_test_a_result_after_fail_fast, "@quick") {
  const std::string image = fixture("spread");
  const Scratch scratch;
  const Report report = manx_run({image, "-t", "!own.waits", "--spread", "b6a", "--fail-fast"});
  CHECK_EQ(report.status, 1);
  CHECK_EQ(report.results.size(), 7);
  CHECK_EQ(report["own.faults"].verdict, "not-run");
}

TEST(parallel, keeps_a_suite_teardown_with_all_its_tests) {
  const std::string image = build_image("tests/unity_fixtures", "surroundings", {});
  const Scratch scratch;
  const Report plain = manx_run({image});
  const Report spread = manx_run({image, "--spread", "bababa"});
  CHECK_EQ(spread.names() + spread.verdicts(), plain.names() + plain.verdicts());
}
