// Each report for a CI server or a script, held against what its reader does.
#include <regex>

#include "tests/support/builds.hpp"
#include "tests/support/stored_results.hpp"

using namespace tests;

namespace {

Outcome report_with(const Words& variables, const Words& options) {
  return run(Words{"env"} + variables + Words{runner_program(), "report", stored_sample()} + options);
}

// The lines that GitHub would obey.
Words workflow_commands(const std::string& log) {
  Words commands;
  for (const std::string_view line : manx::split(log, "\n")) {
    if (manx::trim(line).starts_with("::") || manx::contains(line, "##[")) commands.emplace_back(line);
  }
  return commands;
}

Outcome prove(const std::string& file) { return run({"prove", "--norc", "--exec", "cat", file}); }

}  // namespace

TEST(ci_reports, give_gitlab_a_file_and_a_line, "@quick") {
  const std::string image = fixture("running");
  const Scratch scratch;
  run({"env", "-u", "GITHUB_ACTIONS", "CI_PROJECT_DIR=" + source_folder().string(), runner_program(), "run",
       image, "-t", "steady.passes", "-t", "many.*", "--junit-gitlab", "r.xml"});
  CHECK_EQ(xpath("string(//testcase[@name='steady.passes']/@file)"), "tests/fixtures/running.c");
  call_manx({"report", stored_sample(), "--junit-gitlab", "r.xml"});
  CHECK_EQ(xpath("concat(//testcase[error/@type='fault']/@file, ':', //testcase[error/@type='fault']/@line)"),
           "led/led.c:21");
}

TEST(ci_reports, give_each_case_a_name_of_its_own) {
  const std::string image = fixture("running");
  const Scratch scratch;
  call_manx(
      {"run", image, "--list", write_file("x.tests", "steady.passes\nsteady.passes"), "--junit", "r.xml"});
  CHECK_EQ(xpath("concat(//testcase[1]/@name, ',', //testcase[2]/@name)"), "steady.passes,steady.passes #2");
}

TEST(ci_reports, give_jenkins_valid_junit_from_stored_results) {
  const Path schema = shared_data("junit/jenkins-xunit/junit-10.xsd");
  const Scratch scratch;
  for (const std::string& file : {stored_sample(), write_file("empty.jsonl", "")}) {
    call_manx({"report", file, "--junit", "r.xml"});
    must_run({"xmllint", "--noout", "--schema", schema, "r.xml"});
    CHECK_EQ(xpath("count(//error) > 0 and count(//error) = /testsuites/@errors"), "true");
  }
}

TEST(ci_reports, give_tap_that_prove_counts_rightly, "@quick") {
  const Scratch scratch;
  call_manx({"report", stored_sample(), "--tap", "r.tap"});
  const Outcome outcome = prove("r.tap");
  CHECK_EQ(outcome.status, 1);
  CHECK(has(outcome.output, "Tests: 12 Failed: 7"));
  CHECK(has(outcome.output, "Failed tests:  3, 7-12"));
  CHECK(has(outcome.output, "less 1 skipped"));
  CHECK_FALSE(manx::contains(outcome.output, "Parse errors"));
}

TEST(ci_reports, let_prove_run_an_image) {
  const auto status = [](const std::string& pattern) {
    return run({"prove", "--norc", "--exec", runner_program().string() + " run --tap - -t " + pattern,
                fixture("running")})
        .status;
  };
  CHECK_EQ(status("steady.passes"), 0);
  CHECK_NE(status("steady.fails"), 0);
  CHECK_NE(status("steady.skips"), 0);
}

TEST(ci_reports, annotate_failures_under_github_only, "@quick") {
  const Outcome outcome = report_with({"GITHUB_ACTIONS=true"}, {});
  const Words commands = workflow_commands(outcome.output);
  REQUIRE_EQ(commands.size(), 8);
  CHECK(commands[0].ends_with("::FAIL: 100%25, and%0A    ::warning::forged"));
  CHECK_EQ(commands[2],
           "::error file=test/led_test.c,line=6,title=led.set(3%2C 0x08) [qemu-m3]%3A fail::"
           "CHECK_EQ(led_mask(), mask)%0A    actual    4 (0x04)%0A    expected  8 (0x08)");
  CHECK(has(outcome.output, "| ::error::forged"));
  CHECK_FALSE(manx::contains(report_with({"-u", "GITHUB_ACTIONS"}, {}).output, "::error file"));
}

TEST(ci_reports, annotate_with_paths_from_the_checkout) {
  const std::string image = fixture("running");
  const Scratch scratch;
  const Outcome outcome = run({"env", "GITHUB_ACTIONS=true", "GITHUB_WORKSPACE=" + source_folder().string(),
                               runner_program(), "run", image, "-t", "many.failures"});
  const Words commands = workflow_commands(outcome.output);
  REQUIRE_EQ(commands.size(), 1);
  CHECK(commands[0].starts_with("::error file=tests/fixtures/running.c,line="));
}

TEST(ci_reports, never_let_target_text_command_github, "@quick") {
  for (const char* option : {"-v", "--reporter=unity", "--junit=-", "--json=-", "--tap=-", "--html=-"}) {
    const std::string log = report_with({"GITHUB_ACTIONS=true"}, {"--no-annotations", option}).output;
    CHECK(has(log, "error]forged"));
    CHECK_EQ(workflow_commands(log), Words());
  }
  // In a file that a program reads, the text stays what it was.
  const Scratch scratch;
  report_with({"GITHUB_ACTIONS=true"}, {"--junit", "r.xml", "--json", "r.jsonl"});
  CHECK(has(xpath("string(//testcase[3]/system-out)"), "::add-mask::x see ##[error]forged"));
  CHECK(has(read_report("r.jsonl").results.at(2).output, "##[error]forged"));
}

TEST(ci_reports, print_one_unity_line_for_each_test, "@quick") {
  const Outcome outcome = report_with({"-u", "GITHUB_ACTIONS"}, {"--reporter", "unity"});
  CHECK_EQ(outcome.status, 1);
  // A parser wants a name with no space in it.
  const std::regex result("[^:\n]+:[0-9]+:\\S+:(PASS|IGNORE|FAIL)");
  CHECK_EQ(std::distance(std::sregex_iterator(outcome.output.begin(), outcome.output.end(), result), {}), 12);
  CHECK(has(outcome.output, "test/test_ring.c:7:test_wraps@pc:PASS"));
  CHECK(has(outcome.output,
            "test/led_test.c:6:led.set(3,0x08)@qemu-m3:FAIL: CHECK_EQ(led_mask(), mask); actual"));
  CHECK(outcome.output.ends_with("\n-----------------------\n12 Tests 7 Failures 1 Ignored \nFAIL\n"));

  const std::string passing = call_manx({"run", fixture("running"), "-t", "steady.passes", "-t",
                                         "steady.skips", "--reporter", "unity"})
                                  .output;
  CHECK(has(passing, ":steady.passes:PASS"));
  CHECK(has(passing, ":steady.skips:IGNORE: not today"));
  CHECK(passing.ends_with("2 Tests 0 Failures 1 Ignored \nOK\n"));
}
