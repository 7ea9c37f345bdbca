// CTest gets each test by name, and gives it the runner's verdict.
#include "tests/support/ctest.hpp"

#include <fmt/format.h>

#include "tests/support/builds.hpp"
#include "tests/support/report.hpp"

using namespace tests;

namespace {

Path build_folder() { return Path(build_image("tests/fixtures/ctest", "all", {})).parent_path(); }

std::string results_of(const std::string& names) {
  std::string text;
  for (const auto& [name, result] : ctest_results(build_folder(), {"-R", names}))
    text += fmt::format("{}={} ", name, result);
  return squeeze(text);
}

std::string names_with(const Words& options) {
  std::string names;
  for (const auto& [name, result] : ctest_results(build_folder(), options)) names += name + ' ';
  return squeeze(names);
}

}  // namespace

TEST(ctest, skips_only_a_skip) {
  CHECK_EQ(
      results_of("^v\\."),
      "v.fails=Failed v.has_no_arguments=Skipped v.is_for_a_board=Skipped v.passes=Passed v.skips=Skipped");
}

TEST(ctest, runs_exactly_the_test_that_an_odd_name_means) {
  CHECK_EQ(results_of("^odd\\.sum\\(2"), "odd.sum(2 * 3)=Passed odd.sum(2 + 3)=Failed");
  CHECK_EQ(results_of("HOME"), R"(odd.text("a;b ]] ]=] [ ${HOME} @CMAKE_VERSION@ $<1:y> \\ #")=Passed)");
}

// The arguments add a table, leave v.fails out, shorten the limit, and forbid skips.
TEST(ctest, honours_the_list_and_the_arguments) {
  CHECK_EQ(results_of("^listed/|help|\\(6|\"x"),
           R"(--help; [me=Passed listed/PROPERTIES=Failed listed/v.skips=Failed odd.sum(6)=Passed )"
           R"(odd.text("x")=Failed)");
  CHECK_EQ(results_of("^sharded/"), "sharded/v.fails=Failed sharded/v.is_for_a_board=Skipped");
}

TEST(ctest, takes_tags_as_labels) {
  CHECK_EQ(names_with({"-L", "^smoke$", "-R", "^v"}), "v.passes");
  CHECK_EQ(names_with({"-L", "^fast$", "-R", "^v"}), "v.passes v.skips");
  CHECK_EQ(names_with({"-L", "^story$", "-R", "help"}), "--help; [me");
}

TEST(ctest, fails_for_what_is_missing) {
  CHECK_EQ(results_of("_(HAS|NOT)_[^R]"),
           "empty_HAS_NO_TESTS=Failed lacks_one_NOT_LISTED=Failed unbuilt_NOT_BUILT=Failed");
  const Path folder = build_folder();
  CHECK(has(run({"ctest", "--test-dir", folder, "-R", "lacks_one", "--output-on-failure"}).output,
            "lacking.tests:2: error: no test matches 'v.gone'"));
  CHECK_EQ(call_manx({"run", folder / "verdicts", "--ctest-test", "v.gone"}).status, 2);
}

TEST(ctest, names_the_steps_that_no_list_runs) {
  CHECK_EQ(results_of("^(verdicts|strict|listed)_"),
           "strict_STEPS_NOT_RUN=Failed verdicts_STEPS_NOT_RUN=Skipped");
}

// Only ctest 3.30 and later show DEF_SOURCE_LINE again.
TEST(ctest, is_told_where_a_test_is_defined) {
  CHECK(has(call_manx({"list", build_folder() / "verdicts", "--for-ctest"}).output,
            "[[v.fails]] [[" + (source_folder() / "tests/fixtures/ctest/verdicts.c:5]]").string()));
}

TEST(ctest, alone_may_give_list_the_options_of_run) {
  const Outcome outcome = call_manx({"list", build_folder() / "verdicts", "--junit", "out.xml"});
  CHECK_EQ(outcome.status, 2);
  CHECK(has(outcome.output, "--junit is an option of 'manx run'"));
}

// Listing needs neither the board nor its serial port.
TEST(ctest, locks_a_real_board_and_nothing_else) {
  const Path folder =
      Path(build_image("tests/fixtures/archives", "image", {"stm32vldiscovery"})).parent_path();
  const std::string tests = must_run({"ctest", "--test-dir", folder, "--show-only=json-v1"});
  CHECK(has(tests, R"("name" : "archived.fails")"));
  CHECK(has(tests, R"("name" : "RESOURCE_LOCK", "value" : [ "manx-stm32vldiscovery" ])"));

  const std::string emulated = build_image("tests/fixtures/archives", "image", {"qemu-m3", "-Os -flto"});
  CHECK(has(call_manx({"list", emulated, "--for-ctest"}).output, "[[]] [[]])"));
  CHECK(has(call_manx({"list", emulated, "--for-ctest", "--port", "tty"}).output,
            "[[manx-qemu-m3;manx-tty]])"));
}
