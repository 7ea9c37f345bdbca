// What the terminal and the report files hold, and what happens when they cannot be written.
#include "tests/support/builds.hpp"
#include "tests/support/stored_results.hpp"

using namespace tests;
namespace fs = std::filesystem;

TEST(reports, show_a_failure_as_a_compiler_would, "@quick") {
  const std::string image = fixture("plans");
  const Scratch scratch;
  const Outcome outcome = call_manx({"run", image, "--list", write_file("x.tests", "led.set 2 0x08")});
  CHECK(manx::contains(outcome.output,
                       "/plans.c:11: error: led.set(2, 0x08): CHECK_EQ(1U << index, mask)\n"
                       "    actual    4 (0x04)\n"
                       "    expected  8 (0x08)\n"));
  CHECK(has(outcome.output, "0 passed, 1 failed on pc"));
}

TEST(reports, agree_and_keep_firmware_bytes_as_text, "@quick") {
  const std::string image = fixture("faults");
  const Scratch scratch;
  const Report report =
      manx_run({image, "-t", "!*timeout*", "-v", "--junit", "r.xml", "--property", "serial=<A&17>"});
  CHECK_EQ(report.output.find_first_of(std::string("\x1b\xfe\0", 3)), std::string::npos);
  CHECK(has(xpath("string(//testcase[@name='noise.pass_printing_frames']/system-out)"), R"(\x00\x1b[2J<&>)"));
  CHECK_EQ(xpath("string(//property[@name='serial']/@value)"), "<A&17>");
  CHECK_EQ(xpath("count(//testcase[not(failure|error|skipped)])"), std::to_string(report.counts.at("pass")));
  CHECK_EQ(xpath("count(//failure)"), std::to_string(report.counts.at("fail")));
  CHECK_EQ(xpath("string(/testsuites/@errors)"), std::to_string(report.counts.at("fault")));
}

TEST(reports, give_junit_that_jenkins_accepts) {
  const Path schema = shared_data("junit/jenkins-xunit/junit-10.xsd");
  const Words images{fixture("running"), fixture("bad_start")};
  const Scratch scratch;
  const Report report = manx_run(images + Words{"--junit", "r.xml", "--retries", "1", "--timeout", "200ms"});
  for (const char* verdict : {"pass", "skip", "fail", "fault", "timeout", "flaky", "not-run"})
    CHECK_GT(report.counts.at(verdict), 0);
  must_run({"xmllint", "--noout", "--schema", schema, "r.xml"});
}

TEST_WITH(reports, fail_the_run_on_a_full_disk, (const char*, option)) {
  const Outcome outcome = call_manx({"run", fixture("plans"), "-t", "led.*", option, "/dev/full"});
  CHECK_EQ(outcome.status, 3);
  CHECK(has(outcome.output, "cannot write /dev/full: No space left"));
}
CASE(reports, fail_the_run_on_a_full_disk, "--json");
CASE(reports, fail_the_run_on_a_full_disk, "--junit");
CASE(reports, fail_the_run_on_a_full_disk, "--tap");
CASE(reports, fail_the_run_on_a_full_disk, "--html");

TEST(reports, are_whole_or_absent_when_space_runs_out) {
  const std::string image = fixture("checks_c");
  const Scratch scratch;
  write_file("r.xml", "earlier");
  CHECK_EQ(run({"prlimit", "--fsize=3000", runner_program(), "run", image, "-t", "*.pass*", "--repeat", "2",
                "--junit", "r.xml", "--json", "r.jsonl", "--property", "long=" + std::string(2000, 'x')})
               .status,
           3);
  CHECK(has(file_text("r.xml"), "the run has not ended"));
  CHECK(read_report("r.jsonl").counts.empty());
  CHECK_EQ(std::distance(fs::directory_iterator("."), {}), 2);
}

TEST(reports, share_a_redirected_standard_output) {
  const Scratch scratch;
  run({"sh", "-c", R"("$0" report "$1" --tap - >log 2>&1)", runner_program(), stored_sample()});
  for (const char* part : {"TAP version 13", "ok 1 - ", "1..12", "4 passed, 2 failed"})
    CHECK(has(file_text("log"), part));
}

TEST(reports, never_overwrite_an_input, "@quick") {
  const std::string image = fixture("plans");
  const Scratch scratch;
  CHECK_EQ(
      call_manx({"run", image, "--list", write_file("x.tests", "led.first"), "--json", "./x.tests"}).status,
      2);
  CHECK_EQ(file_text("x.tests"), "led.first");
}

TEST(reports, show_progress_and_colour_only_on_a_terminal) {
  const std::string command =
      runner_program().string() + " run " + fixture("running") + " -t 'stuck.*' --timeout 1s";
  const auto on_terminal = [&](const std::string& variable) {
    return run({"env", "TERM=xterm", variable, "script", "-qec", command, "/dev/null"}).output;
  };
  const std::string coloured = on_terminal("NO_COLOR=");
  CHECK(has(coloured, "[1/3] stuck.for_ever"));
  CHECK(has(coloured, "\x1b[1;31merror:"));
  CHECK_FALSE(manx::contains(on_terminal("NO_COLOR=1"), "\x1b[1;"));
  CHECK_FALSE(manx::contains(run({"sh", "-c", command}).output, "\x1b"));
}

TEST(reports, let_the_colour_flag_win_over_the_environment) {
  const auto has_colour = [](const Words& variables, const Words& options) {
    return manx::contains(run(Words{"env", "NO_COLOR="} + variables +
                              Words{runner_program(), "report", stored_sample()} + options)
                              .output,
                          "\x1b[");
  };
  CHECK(has_colour({"NO_COLOR=1"}, {"--color", "always"}));
  CHECK(has_colour({"CLICOLOR_FORCE=1"}, {}));
  CHECK_FALSE(has_colour({"CLICOLOR_FORCE=1"}, {"--colour=never"}));
  CHECK_FALSE(has_colour({"CLICOLOR_FORCE=1", "NO_COLOR=1"}, {}));
  CHECK(has(call_manx({"report", stored_sample(), "--color", "red"}).output, "one of auto, always, never"));
}

TEST_WITH(reports, all_hold_properties_and_dialogue, (const char*, option), (const char*, value)) {
  const std::string report =
      run({"sh", "-c", R"("$0" report "$@" 2>/dev/null)", runner_program(), stored_sample(), option, value})
          .output;
  for (const char* part : {"serial", "A17", "Is LED 0 lit?", "yes", "operator", "2027-01-02T09:30:05Z"})
    CHECK(has(report, part));
}
CASE(reports, all_hold_properties_and_dialogue, "--reporter", "terminal");
CASE(reports, all_hold_properties_and_dialogue, "--reporter", "unity");
CASE(reports, all_hold_properties_and_dialogue, "--junit", "-");
CASE(reports, all_hold_properties_and_dialogue, "--junit-gitlab", "-");
CASE(reports, all_hold_properties_and_dialogue, "--json", "-");
CASE(reports, all_hold_properties_and_dialogue, "--tap", "-");
CASE(reports, all_hold_properties_and_dialogue, "--html", "-");
