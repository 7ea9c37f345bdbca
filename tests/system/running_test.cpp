// The options that change how tests are run, and the ways that a run can be stopped.
#include <csignal>
#include <set>

#include "tests/support/builds.hpp"
#include "tests/support/report.hpp"

using namespace tests;

namespace {

Report run_with(const Words& words, const Build& build = {}) {
  return manx_run(Words{fixture("running", build)} + words);
}

// A run that has got as far as the test that never ends.
struct StuckRun {
  explicit StuckRun(const Build& build, const std::string& back_end = "")
      : command({runner_program(), "run", fixture("running", build, back_end), "-t", "stuck.*", "--timeout",
                 "5m", "--json", "r.jsonl", "--junit", "r.xml"}) {
    wait_until([] { return manx::contains(file_text("r.jsonl"), "stuck.first"); });
  }

  Report finish() {
    Report report = read_report("r.jsonl", command.wait());
    CHECK_EQ(command.processes(), std::vector<pid_t>());
    CHECK_FALSE(report.counts.empty());
    must_run({"xmllint", "--noout", "r.xml"});
    return report;
  }

  Scratch scratch;
  Command command;
};

}  // namespace

TEST_WITH(running, isolates_tests, (const char*, board)) {
  CHECK_EQ(run_with({"-t", "state.*"}, {board}).verdicts(), "pass fail");
  CHECK_EQ(run_with({"-t", "state.*", "--isolate"}, {board}).verdicts(), "pass pass");
}
CASE(running, isolates_tests, "pc");
CASE(running, isolates_tests, "qemu-m0");

TEST(running, calls_a_test_flaky_if_it_both_passes_and_fails, "@quick") {
  const Report retried = run_with({"-t", "flaky.*", "-t", "steady.*", "--retries", "2"});
  CHECK_EQ(retried.verdicts(), "flaky pass pass fail skip");
  CHECK_EQ(retried["flaky.fails_once"].attempts, 2);
  CHECK_EQ(retried["flaky.fails_once"].failures.size(), 1);
  CHECK_EQ(retried["steady.fails"].attempts, 3);

  const Report repeated = run_with({"-t", "flaky.*", "-t", "steady.passes", "--repeat", "4"});
  CHECK_EQ(repeated.verdicts(), "flaky flaky pass");
  CHECK_EQ(repeated["steady.passes"].attempts, 4);
  CHECK_EQ(repeated.status, 1);
}

TEST(running, shuffles_alike_for_one_seed, "@quick") {
  const Words words{fixture("plans"), "--shuffle", "--seed"};
  std::set<std::string> orders;
  for (const char* seed : {"1", "2", "3", "1"}) orders.insert(manx_run(words + Words{seed}).names());
  CHECK_EQ(orders.size(), 3);
  const Report unseeded = manx_run({fixture("plans"), "--shuffle", "-t", "*"});
  CHECK_EQ(manx_run(words + Words{std::string(manx::split(unseeded.output, " \n").at(3))}).names(),
           unseeded.names());
}

TEST(running, deals_each_test_to_one_shard, "@quick") {
  std::multiset<std::string> names;
  for (const char* shard : {"1/3", "2/3", "3/3"}) {
    for (const TestResult& result : manx_run({fixture("plans"), "--shard", shard, "--shuffle"}).results)
      names.insert(result.test);
  }
  CHECK_EQ(names.size(), 8);
  CHECK_EQ(std::set(names.begin(), names.end()).size(), 8);
  CHECK_EQ(run_with({"-t", "steady.passes", "--shard", "2/2"}).status, 0);
}

TEST(running, forbids_skips_on_request, "@quick") {
  CHECK_EQ(run_with({"-t", "steady.*s", "-t", "!*fails"}).status, 0);
  const Report report = run_with({"-t", "steady.*s", "-t", "!*fails", "--no-skips"});
  CHECK_EQ(report.verdicts(), "pass not-run");
  CHECK_EQ(report.status, 3);
}

TEST(running, takes_the_limit_from_the_command_line, "@quick") {
  const Report report = run_with({"-t", "stuck.*", "--timeout", "500ms"});
  CHECK_EQ(report.verdicts(), "pass timeout pass");
  CHECK(has(report.output, "timed out after 500 ms"));
}

TEST(running, lets_no_repeat_wipe_out_a_hang) {
  CHECK_EQ(run_with({"-t", "leaning.*", "--timeout", "500ms"}).verdicts(), "pass error");
}

TEST(running, takes_no_late_reply_for_output) {
  CHECK_EQ(run_with({"-t", "stuck.*", "--timeout", "500ms"}, {"qemu-m3"})["stuck.last"].output, "");
}

TEST(running, prints_commands_that_repeat_what_failed, "@quick") {
  const std::string image = fixture("plans");
  const Scratch scratch;
  const std::string output =
      call_manx({"run", image, "--list",
                 write_file("it's.tests", "led.first\nled.set 2 5\nscenario \"a $b\"\nlamp.is 1\nend")})
          .output;
  const auto tests_of = [&](const std::string& label) {
    const size_t start = output.find(label) + label.size();
    const std::string command = output.substr(start, output.find('\n', start) - start);
    return read_report("r.jsonl", run({"sh", "-c", command + " --json r.jsonl"})).names();
  };
  CHECK_EQ(tests_of("to repeat what failed: "), "led.first led.set(2, 5) a $b");
  CHECK_EQ(tests_of("to run only those tests: "), "led.set(2, 5) a $b");
}

TEST(running, keeps_the_first_hundred_failures_of_a_test) {
  const Report report = run_with({"-t", "many.*"});
  CHECK_EQ(report["many.failures"].failures.size(), 100);
  CHECK(has(report["many.failures"].failures.back().text, "900 more failed checks"));
}

TEST_WITH(running, ends_in_good_order_on_a_signal, (const char*, board), (const char*, back_end),
          (int, number)) {
  StuckRun stuck({board}, back_end);
  stuck.command.signal(number);
  const Report report = stuck.finish();
  CHECK_EQ(report.status, 130);
  CHECK_EQ(report.verdicts(), "pass not-run not-run");
}
CASE(running, ends_in_good_order_on_a_signal, "pc", "stdio", SIGINT);
CASE(running, ends_in_good_order_on_a_signal, "qemu-m3", "uart", SIGINT);
CASE(running, ends_in_good_order_on_a_signal, "qemu-m3", "semihosting", SIGTERM);

TEST_WITH(running, leaves_no_process_even_if_it_is_killed, (const char*, board)) {
  StuckRun stuck({board});
  CHECK_GT(stuck.command.processes().size(), 1);
  stuck.command.signal(SIGKILL);
  stuck.command.wait();
  wait_until([&] { return stuck.command.processes().empty(); });
  CHECK_FALSE(std::filesystem::exists("r.xml"));
}
CASE(running, leaves_no_process_even_if_it_is_killed, "pc");
CASE(running, leaves_no_process_even_if_it_is_killed, "qemu-m3");

TEST_WITH(running, blames_no_test_for_a_killed_qemu, (const char*, back_end), (int, number)) {
  StuckRun stuck({"qemu-m3"}, back_end);
  kill(stuck.command.processes("qemu").at(0), number);
  const Report report = stuck.finish();
  CHECK_EQ(report.status, 3);
  CHECK_EQ(report.verdicts(), "pass error not-run");
}
CASE(running, blames_no_test_for_a_killed_qemu, "uart", SIGKILL);
CASE(running, blames_no_test_for_a_killed_qemu, "semihosting", SIGTERM);

TEST(running, says_when_there_is_no_qemu, "@quick") {
  const Outcome outcome =
      run({"env", "PATH=/nowhere", runner_program(), "run", fixture("running", {"qemu-m3", "-Os"})});
  CHECK_EQ(outcome.status, 3);
  CHECK(has(outcome.output, "cannot start qemu-system-arm"));
}
