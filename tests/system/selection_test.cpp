// Patterns, test lists, tables and scenarios, through the real command.
#include "tests/support/builds.hpp"
#include "tests/support/report.hpp"

using namespace tests;

namespace {

Report run_list(const std::string& text, const Words& more = {}, const Build& build = {}) {
  const std::string image = fixture("plans", build);
  const Scratch scratch;
  return manx_run(Words{image, "--list", write_file("x.tests", text)} + more);
}

}  // namespace

TEST(selection, lists_in_order_of_file_and_line_on_every_platform, "@quick") {
  const std::string start =
      "led.first\nled.blinks\nled.set(0, 0x01)\nled.set(1, 1 << 1)\necho.all\necho.row\n";
  CHECK_EQ(call_manx({"list", fixture("plans")}).output, start + "width.of_long\nled.last\n");
  CHECK_EQ(call_manx({"list", fixture("plans", {"qemu-m3", "-Os"})}).output,
           start + "only.on_arm\nwidth.of_long\nled.last\n");
  CHECK(has(call_manx({"list", fixture("plans"), "--steps"}).output, "lamp.press() lamp.dim(int percent)"));
}

TEST_WITH(selection, by_pattern, (const char*, first), (const char*, second), (const char*, names),
          "@quick") {
  const Report report = manx_run({fixture("plans"), "-t", first, "-t", second});
  CHECK_EQ(report.names(), names);
  CHECK_EQ(report.status, *names != 0 ? 0 : 4);
}
CASE(selection, by_pattern, "led.last", "led.first", "led.first led.last");
CASE(selection, by_pattern, "@slow", "!@late", "led.blinks");
CASE(selection, by_pattern, "l*.?e*", "!led.set(0, 0x01)", "led.set(1, 1 << 1)");
CASE(selection, by_pattern, "led.set", "!led.set", "");

TEST_WITH(selection, by_list, (const char*, text), (const char*, names), "@quick") {
  CHECK_EQ(run_list(text).names(), names);
}
CASE(selection, by_list, "!led.set\nled.last\nled.*\nled.last", "led.last led.first led.blinks led.last");
CASE(selection, by_list, "led.set 3 0x08\nled.set mask=4 index=2\nled.set 4 mask=16",
     "led.set(3, 0x08) led.set(2, 4) led.set(4, 16)");
CASE(selection, by_list, "led.set(1, 1 << 1)\nled.set(2, 4)\nled.set 3 8\n!led.set mask=8 index=3",
     "led.set(1, 1 << 1) led.set(2, 4)");
CASE(selection, by_list, "\357\273\277# saved on Windows\r\n\r\n  LED.First\t\r\n@slow",
     "led.first led.blinks led.last");
CASE(selection, by_list, "!led.*\n!echo.*", "width.of_long");
CASE(selection, by_list, "# nothing", "");

TEST_WITH(selection, sends_every_type_of_argument, (const char*, board)) {
  const Report report = run_list(
      "echo.all -128 18446744073709551615 true 0.125 -2.5e300 \"two words\\t\" hex:00ff\n"
      "echo.all 127 0 no 1 2 word hex:\n"
      "echo.all 0 0 0 0 0 \"\" hex:" +
          std::string(7000, 'a'),
      {}, {board});
  REQUIRE_EQ(report.verdicts(), "pass pass pass");
  CHECK_EQ(report.results[0].output, "-128 18446744073709551615 1 0.125 -2.5e+300 [two words\t] 2:ff\n");
  CHECK_EQ(report.results[1].test, "echo.all(127, 0, no, 1, 2, \"word\", hex:)");
  CHECK_EQ(report.results[2].output, "0 0 0 0.000 0 [] 3500:aa\n");
}
CASE(selection, sends_every_type_of_argument, "pc");
CASE(selection, sends_every_type_of_argument, "qemu-arm7");
CASE(selection, sends_every_type_of_argument, "qemu-m0");

TEST_WITH(selection, takes_enumerators_and_gives_whole_paths, (const char*, compiler), (const char*, flag)) {
  const Words objects = target_objects();
  const Scratch scratch;
  write_file("tests/a.c", R"(#include <manx/test.h>
typedef enum { LOST = -5, IDLE, WIDE = 200 } Mode;
TEST_WITH(a, is, (Mode, mode), (int, number)) { CHECK_EQ(mode, number); }
)");
  must_run(Words{compiler, "-g", flag, "-I", installed_prefix() / "include", "tests/a.c", "-o", "a"} +
           objects);
  const Report report =
      manx_run({"a", "--table", "a.is=" + write_file("a.csv", "mode,number\nLOST,-5\nWIDE,200\nIDLE,0")});
  CHECK_EQ(report.names(), "a.is(LOST, -5) a.is(WIDE, 200) a.is(IDLE, 0)");
  REQUIRE_EQ(report.verdicts(), "pass pass fail");
  CHECK_EQ(report.results[2].file, std::filesystem::absolute("tests/a.c").string());
  CHECK_EQ(report.results[2].file, report.results[2].failures.at(0).file);
  CHECK(has(manx_run({"a", "--list", write_file("a.tests", "a.is IDEL 0")}).output, "did you mean 'IDLE'?"));
}
CASE(selection, takes_enumerators_and_gives_whole_paths, "gcc", "-O2");
CASE(selection, takes_enumerators_and_gives_whole_paths, "clang", "-O0");

TEST(selection, runs_each_row_of_a_table, "@quick") {
  const std::string image = fixture("plans");
  const Scratch scratch;
  const Words words{image, "--table",
                    "echo.row=" + write_file("x.csv", "Readings\r\nVolts;Name\r\n1,5;a*\\n\r\n2;ab\\n\r\n")};
  const Report report = manx_run(words + Words{"-t", "echo.row"});
  CHECK_EQ(report.names(), R"(echo.row("a*\\n", 1.5) echo.row("ab\\n", 2))");
  CHECK_EQ(report.results.at(0).output, "a*\\n=1.5\n");
  CHECK_EQ(manx_run(words + Words{"-t", report.results[0].test}).names(), report.results[0].test);
}

TEST_WITH(selection, gives_a_scenario_one_setup_and_one_verdict, (const char*, board)) {
  const Report report = run_list(
      "scenario \"evening\"\n lamp.press\n lamp.dim 40\n lamp.is percent=40\nend\n"
      "scenario check\n lamp.is 1\n lamp.press\nend\n"
      "scenario require\n lamp.press\n lamp.dim 200\n lamp.press\nend\n"
      "scenario crash\n lamp.press\n lamp.burn\nend\n"
      "scenario early\n lamp.guard\n lamp.press\nend\n"
      "scenario fresh\n lamp.is 0\nend\n",
      {}, {board});
  CHECK_EQ(report.verdicts(), "pass fail fail fault pass pass");
  CHECK_EQ(report["evening"].output, "setup press dim teardown ");
  CHECK_EQ(report["check"].output, "setup teardown ");
  CHECK_EQ(report["require"].output, "setup press teardown ");
  CHECK_EQ(report["crash"].output, "setup press ");
  CHECK(has(report["require"].failures.at(0).text, "step 2 of 3: lamp.dim(200)"));
  CHECK_EQ(report["early"].output, "setup press teardown ");
}
CASE(selection, gives_a_scenario_one_setup_and_one_verdict, "pc");
CASE(selection, gives_a_scenario_one_setup_and_one_verdict, "qemu-m0");

TEST_WITH(selection, refuses_before_running, (const char*, line), (const char*, message), "@quick") {
  const Report report = run_list(std::string("led.first\n") + line);
  CHECK_EQ(report.status, 2);
  CHECK(report.results.empty());
  CHECK(has(report.output, message));
}
CASE(selection, refuses_before_running, "led.blink",
     "x.tests:2: error: no test matches 'led.blink' next: did you mean 'led.blinks'?");
CASE(selection, refuses_before_running, "lde.*", "did you mean 'led.*'?");
CASE(selection, refuses_before_running, "@slwo", "did you mean '@slow'?");
CASE(selection, refuses_before_running, "!led.lost", "x.tests:2: error: no test matches 'led.lost'");
CASE(selection, refuses_before_running, "lamp.*", "no test matches 'lamp.*'");
CASE(selection, refuses_before_running, "lamp.press", "lamp.press is a STEP");
CASE(selection, refuses_before_running, "echo.row", "needs arguments, and has no CASE");
CASE(selection, refuses_before_running, "led.set 1", "takes 2 arguments, and 'mask' is missing");
CASE(selection, refuses_before_running, "led.first 1", "takes 0 arguments, but has 1");
CASE(selection, refuses_before_running, "led.set 1 msk=2", "did you mean 'mask'?");
CASE(selection, refuses_before_running, "led.set 1 index=2", "is given 'index' twice");
CASE(selection, refuses_before_running, "led.set 1 -2",
     "'-2' is out of range for unsigned next: give a value from 0 to 4294967295");
CASE(selection, refuses_before_running, "led.set one 2",
     "argument 'index' of led.set(int index, unsigned mask): 'one' is not a whole number");
CASE(selection, refuses_before_running, "scenario s\nlamp.press\nlamp.pres\nend",
     "x.tests:4: error: no test matches 'lamp.pres'");
CASE(selection, refuses_before_running, "scenario s\nlamp.press\nother.press\nend",
     "x.tests:4: error: other.press is not in suite lamp");

TEST(selection, refuses_arguments_over_the_limit) {
  CHECK(has(run_list("echo.row " + std::string(5000, 'a') + " 1").output, "the limit is 4096"));
}

TEST_WITH(selection, refuses_a_command, (const char*, first), (const char*, second), (const char*, message),
          "@quick") {
  const Outcome outcome = call_manx({"run", fixture("plans"), first, second});
  CHECK_EQ(outcome.status, 2);
  CHECK(has(outcome.output, message));
}
CASE(selection, refuses_a_command, "-t", "first", "did you mean 'led.first'?");
CASE(selection, refuses_a_command, "-t", "echo.row", "needs arguments");
CASE(selection, refuses_a_command, "--juint", "x", "did you mean '--junit'?");
CASE(selection, refuses_a_command, "--list", "missing.tests", "missing.tests: error: cannot read the file");
CASE(selection, refuses_a_command, "--table", "led.set", "write it like --table");
CASE(selection, refuses_a_command, "--timeout", "soon", "is not a time");
CASE(selection, refuses_a_command, "--shard", "3/2", "from 1 to 2");
CASE(selection, refuses_a_command, "--board", "qemu-arm77", "did you mean 'qemu-arm7'?");
CASE(selection, refuses_a_command, "--board", "qemu-m3", "not built for the processor");
CASE(selection, refuses_a_command, "--junit", "no/such/folder.xml", "cannot write the file");
CASE(selection, refuses_a_command, "-v", "/etc/passwd", "not a linked ELF file");

TEST(selection, runs_on_each_image_what_it_has_and_names_disagreements, "@quick") {
  const Report report =
      run_list("only.on_arm\nwidth.of_long\nled.first", {fixture("plans", {"qemu-m3", "-Os"})});
  CHECK_EQ(report.results.size(), 5);
  CHECK(has(report.output,
            "verdicts differ between platforms: width.of_long: fail on pc, pass on qemu-m3 to repeat"));
}
