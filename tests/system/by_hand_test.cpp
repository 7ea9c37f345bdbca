// A PC image that is started by hand, or by a debugger, runs its tests in that process.
#include <csignal>

#include "tests/support/builds.hpp"
#include "tests/support/report.hpp"

using namespace tests;

namespace {

Words by_hand(const std::string& name, const Build& build = {}) {
  return {"env", "PATH=" + runner_program().parent_path().string() + ':' + getenv("PATH"),
          fixture(name, build)};
}

}  // namespace

TEST(by_hand, gives_the_verdicts_and_exit_code_of_a_run, "@quick") {
  const Words image = by_hand("faults");
  const Words options{"-t", "!*killed", "--json", "r.jsonl"};
  const Scratch scratch;
  const Report direct = read_report("r.jsonl", run(image + options));
  CHECK_EQ(direct.status, 1);
  CHECK_EQ(direct.verdicts(), manx_run({image.back(), "-t", "!*killed"}).verdicts());
  CHECK(has(direct.output, "at write_wild"));
}

TEST_WITH(by_hand, exits_as_the_runner_does, (const char*, pattern), (int, status), (const char*, text)) {
  const Outcome outcome = run(by_hand("running") + Words{"-t", pattern});
  CHECK_EQ(outcome.status, status);
  CHECK(has(outcome.output, text));
}
CASE(by_hand, exits_as_the_runner_does, "steady.passes", 0, "1 passed, 0 failed");
CASE(by_hand, exits_as_the_runner_does, "steady.fails", 1, "0 passed, 1 failed");
CASE(by_hand, exits_as_the_runner_does, "late.*", 1, "(exit)");
CASE(by_hand, exits_as_the_runner_does, "steady.missing", 2, "no test matches");
CASE(by_hand, exits_as_the_runner_does, "steady.skips", 4, "nothing ran");

TEST(by_hand, lets_no_sanitizer_report_pass) {
  const Words image = by_hand("sanitized", {"pc", "-O0 -fsanitize=address,undefined"});
  CHECK(has(run(image).output, "3 passed, 0 failed, 3 faulted"));
  CHECK_EQ(run(image + Words{"-t", "*overflow"}).status, 1);
  CHECK_EQ(run(image + Words{"-t", "*pass*"}).status, 0);
}

TEST(by_hand, ends_in_good_order_on_ctrl_c) {
  const Words image = by_hand("running");
  const Scratch scratch;
  Command command(image + Words{"-t", "stuck.*", "--timeout", "5m", "--json", "r.jsonl"});
  wait_until([] { return manx::contains(file_text("r.jsonl"), "stuck.first"); });
  for (const pid_t process : command.processes()) kill(process, SIGINT);
  const Report report = read_report("r.jsonl", command.wait());
  CHECK_EQ(report.status, 130);
  CHECK_EQ(report.verdicts(), "pass not-run not-run");
  CHECK(command.processes().empty());
}

TEST(by_hand, stops_at_a_breakpoint_for_longer_than_the_limit) {
  Words words = by_hand("running");
  const std::string image = words.back();
  words.back() = "gdb-multiarch";
  const Outcome outcome =
      run(words + Words{"-batch", "-nx", "-ex", "break manx_steady_0dot_passes", "-ex", "run", "-ex",
                        "shell sleep 1", "-ex", "continue", "--args", image, "-t", "state.writes", "-t",
                        "steady.passes", "--isolate", "--timeout", "200ms"});
  CHECK(has(outcome.output, "Breakpoint 1, manx_steady_0dot_passes"));
  CHECK(has(outcome.output, "2 passed, 0 failed"));
  CHECK(has(outcome.output, "exited normally"));
}
