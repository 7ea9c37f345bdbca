// A test goes on after an expected fault, and says nothing twice.
#include <fmt/format.h>

#include "tests/support/builds.hpp"
#include "tests/support/keyboard.hpp"
#include "tests/support/report.hpp"

using namespace tests;

namespace {

std::string reruns_image(const std::string& board) {
  return fixture("reruns", {board, board == "pc" ? "-O0" : "-Os"});
}

}  // namespace

TEST_WITH(reruns, repeat_nothing, (const char*, board), "@quick") {
  const std::string image = reruns_image(board);
  const Scratch scratch;
  const Report report =
      manx_run({image, "-t", "once.*", "--answers", write_file("answers.txt", "4\nyes\n5\n")});
  CHECK_EQ(report.verdicts(), "fail pass");
  const TestResult& said = report["once.says_each_thing"];
  CHECK_EQ(squeeze(said.output), "note 0 turn 0, note 1 turn 1, note 2 turn 2, done");
  CHECK_EQ(said.failures.size(), 3);
  CHECK_EQ(said.measurements.count("turn"), 3);
  for (const char* question : {"First? -> 4", "Inside? -> yes", "Second? -> 5"}) {
    CHECK(has(report.output, question));
    CHECK_EQ(report.output.find(question), report.output.rfind(question));
  }
}
CASE(reruns, repeat_nothing, "pc");
CASE(reruns, repeat_nothing, "qemu-m3");

TEST_WITH(reruns, serve_rows_steps_and_features, (const char*, board), (const char*, option)) {
  const std::string image = reruns_image(board);
  const Scratch scratch;
  write_file("a.tests",
             "gain.refuses 0\ngain.refuses 1\ngain.refuses -5\nfeatures.*\n"
             "scenario turns\n dial.up\n dial.jams\n dial.up\n dial.jams\n dial.shows 12\nend\n"
             "scenario wrong\n dial.jams\n dial.shows 0\n dial.up\nend\n");
  const Report report = manx_run({image, "--list", "a.tests", option});
  CHECK_EQ(report.verdicts(), "pass fail fail pass fail pass fail");
  CHECK(has(report["features.leak"].failures.at(0).text, "leaks 24 bytes"));
  CHECK(has(report["turns"].output, "up to 11"));
  CHECK(report["turns"].output.ends_with("closed at 12\n"));
  CHECK_EQ(report["turns"].output.find("up to 11"), report["turns"].output.rfind("up to 11"));
  CHECK(has(report["wrong"].failures.at(0).text, "step 2 of 3"));
}
CASE(reruns, serve_rows_steps_and_features, "pc", "--isolate");
CASE(reruns, serve_rows_steps_and_features, "qemu-m3", "--repeat=2");

TEST(reruns, serve_generated_cases) {
  const Report report = manx_run({reruns_image("pc"), "-t", "gain.*", "--generate", "20", "--seed", "1"});
  CHECK_EQ(report.status, 1);
  CHECK(has(report.output, "gain.refuses(-5)"));
}

TEST(reruns, repeat_the_steps_that_were_typed) {
  Keyboard person({runner_program(), "run", reruns_image("pc"), "--step"});
  for (const char* line : {"dial.up", "dial.jams", "dial.up", "dial.jams", "dial.shows 12", "end",
                           "dial.jams", "dial.shows 10", "quit"})
    person.answer("manx> ", fmt::format("{}\n", line));
  const Outcome outcome = person.finish();
  CHECK_EQ(outcome.status, 0);
  CHECK(has(outcome.output, "9 passed, 0 failed"));
}

TEST_WITH(reruns, fail_on_another_course, (const char*, board), "@quick") {
  const std::string image = reruns_image(board);
  const Scratch scratch;
  std::string list;
  for (const char* name : {"lacks_the_statement", "has_another_statement", "has_another_caller",
                           "has_another_measurement", "fails_a_check", "skips"})
    list += fmt::format("course.warm\ncourse.{}\n", name);
  const Report report = manx_run({image, "--list", write_file("a.tests", list)});
  CHECK_EQ(report.verdicts(), "pass fail pass fail pass fail pass fail pass fail pass fail");
  for (const TestResult& result : report.results) {
    if (!result.failures.empty()) CHECK(has(result.failures.back().text, "took another course"));
  }
}
CASE(reruns, fail_on_another_course, "pc");
CASE(reruns, fail_on_another_course, "qemu-m3");

TEST(reruns, say_in_each_report_what_was_accepted, "@quick") {
  const std::string image = reruns_image("pc");
  const Scratch scratch;
  const std::string accepted =
      "CHECK_FAULTS(exit(7)) accepted: exit(7) was called, at once.says_each_thing (";
  const Outcome outcome = call_manx({"run", image, "-t", "once.says*", "--json", "r.jsonl"});
  CHECK(has(outcome.output, accepted));
  CHECK(has(outcome.output, "), 3 times"));
  call_manx({"report", "r.jsonl", "--junit", "r.xml", "--html", "r.html", "--tap", "r.tap"});
  for (const char* file : {"r.jsonl", "r.xml", "r.html", "r.tap"}) CHECK(has(file_text(file), accepted));
}

TEST_WITH(reruns, keep_their_debugger, (const char*, board)) {
  Keyboard keyboard(
      {"env", "TERM=dumb", runner_program(), "debug", reruns_image(board), "gain.refuses", "-5"});
  // It stops at the test, at the fault, and at the check that fails in the second run.
  keyboard.answer("(gdb) ", "continue\n");
  keyboard.answer("(gdb) ", "continue\n");
  keyboard.answer("A check has failed", "");
  keyboard.answer("(gdb) ", "continue\n");
  keyboard.answer("accepted: assert failed: value > 0", "");
  keyboard.answer("gain.refuses(-5): fail", "quit\n");
  CHECK_EQ(keyboard.finish().status, 1);
}
CASE(reruns, keep_their_debugger, "pc");
CASE(reruns, keep_their_debugger, "qemu-m3");

TEST(reruns, that_a_lockup_prevents_are_no_pass_under_a_debugger) {
  Keyboard keyboard(
      {"env", "TERM=dumb", runner_program(), "debug", reruns_image("qemu-m3"), "core.locks_up"});
  keyboard.answer("(gdb) ", "continue\n");
  keyboard.answer("the rest cannot be debugged", "quit\n");
  CHECK_EQ(keyboard.finish().status, 3);
}
