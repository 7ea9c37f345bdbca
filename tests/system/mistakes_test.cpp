// A slip in a test, a table, a limit or a command line is an error, and costs no file and no verdict.
#include <fmt/format.h>

#include <csignal>
#include <filesystem>
#include <string>
#include <utility>

#include "tests/support/builds.hpp"
#include "tests/support/farms.hpp"
#include "tests/support/report.hpp"

using namespace tests;
namespace fs = std::filesystem;

namespace {

// A scratch folder in which sources become images.
class Workshop {
 public:
  std::string image(const std::string& source, const std::string& name = "t") const {
    write_file(name + ".c",
               "#include <manx/story.h>\n#include <manx/test.h>\n#include <stdlib.h>\n" + source);
    must_run(Words{"gcc", "-g", "-I", installed_prefix() / "include", name + ".c", "-o", name} + objects_);
    return name;
  }

 private:
  Words objects_ = target_objects();
  Scratch scratch_;
};

// $M is the runner.
Outcome in_shell(const std::string& line) {
  return run({"env", "M=" + runner_program().string(), "sh", "-c", line});
}

bool is_refused(const Outcome& outcome, std::string_view message) {
  return has(outcome.output, message) && outcome.status == 2;
}

constexpr const char* measuring_source = R"(
static void measure_noise(void) { MEASURE("noise", 9, "mV"); }
TEST(adc, ref) { MEASURE("reference", 5.0, "V"); }
TEST(adc, idle) {}
TEST(dac, settles) { BENCH("settling") {} measure_noise(); }
TEST_WITH(dac, sets, (int, code)) { MEASURE("level", code, ""); }
CASE(dac, sets, 1);
TEST(pwm, runs) { const char* name = "period"; MEASURE(name, 9, "us"); }
TEST(pwm, stops) {}
TEST(pwm, idles) { const char* name = "idle"; MEASURE(name, 1, ""); }
STEP(lamp, on) { MEASURE("current", 30, "mA"); }
STEP(lamp, off) {}
)";

Words with_limits(const std::string& text) {
  return {"--list", write_file("all.tests", "*\nscenario evening\nlamp.on\nlamp.off\nend"), "--limits",
          write_file("limits.toml", text)};
}

}  // namespace

TEST(mistakes, in_the_suite_of_a_fixture_are_refused) {
  const Workshop shop;
  const auto run_source = [&](const std::string& source) { return call_manx({"run", shop.image(source)}); };
  CHECK(is_refused(run_source("TEARDOWN(Uart) { CHECK(0); }\nTEST(uart, a) {}\nTEST(spi, a) {}"),
                   "t.c:4: error: TEARDOWN(Uart) would never run: the image has no test of suite 'Uart' "
                   "next: did you mean 'uart'?"));
  CHECK(is_refused(run_source("SETUP(serial) {}\nTEST(uart, a) {}"), "SETUP(serial) would never run"));
  // Beside steps, a fixture of no suite serves the stories, unless it was meant for a test.
  const std::string mixed = "GIVEN(\"a lamp\") {}\nTEST(uart, a) {}\n";
  CHECK_EQ(run_source(mixed + "SETUP(lamp) {}").status, 0);
  CHECK(is_refused(run_source(mixed + "SETUP(uatr) {}"), "did you mean 'uart'?"));
}

TEST(mistakes, in_the_options_of_a_test_are_refused) {
  const Workshop shop;
  // The options lie in a section that is never loaded, so one image can be given each in turn.
  const std::string blank(40, '~');
  const std::string built =
      file_text(shop.image("TEST(a, b) {}\nTEST(a, c, \"" + blank + "\") { CHECK(0); }"));
  const auto run_with = [&](const std::string& options) {
    std::string bytes = built;
    for (size_t at = 0; (at = bytes.find(blank)) != manx::npos;)
      bytes.replace(at, 40, fmt::format("{:40}", options));
    return call_manx({"run", write_file("t", bytes)});
  };
  const std::pair<const char*, const char*> slips[] = {{"on=pcc", "pc"},
                                                       {"on=host", "pc"},
                                                       {"on=qemu_m3", "qemu-m3"},
                                                       {"on=qmeu-m0*", "qemu-m0"},
                                                       {"on=m3", "qemu-m3"},
                                                       {"on=cortex-m3", "cortex_m"},
                                                       {"on=x86_64", "pc"},
                                                       {"on=old-lathe elsewhere=lathe", "lathe"},
                                                       {"on=qemu-m0,qemu-m4", "qemu-m4f"},
                                                       {"on=micorbit", "microbit"},
                                                       {"timout=2s", "timeout"}};
  for (const auto& [options, meant] : slips)
    CHECK(is_refused(run_with(options), fmt::format("did you mean '{}'?", meant)));
  CHECK(is_refused(run_with("on=!qemu-m3"), "is not a list of boards"));
  for (const char* right : {"on=qemu-*", "on=QEMU-M3", "on=cortex_m,ARM7", "on=pic elsewhere=pic"})
    CHECK(has(run_with(right).output, "1 passed, 0 failed, 1 skipped"));
  CHECK(is_refused(run_with("on=lathe"), "t.c:5: error: on= names 'lathe', and there is no such board"));
  CHECK_EQ(call_manx({"run", "t", "--own-boards", "mill,lathe"}).status, 0);
  CHECK(is_refused(call_manx({"run", "t", "--own-boards", "lahte"}), "did you mean 'lahte'?"));

  // A farm declares its platforms.
  const std::string farm = farm_build("a", "my-rig", "t") + farm_board("a", "my-rig");
  run_with("on=my-rig");
  CHECK_EQ(run(write_farm(farm)).status, 1);
  run_with("on=my-rgi");
  CHECK(is_refused(run(write_farm(farm)), "did you mean 'my-rig'?"));
}

TEST_WITH(mistakes, in_a_board_are_told_from_the_boards_of_the_project, (const char*, build), "@flags") {
  const Scratch scratch;
  write_file("boards/lathe/board.toml", "");
  write_file("CMakeLists.txt",
             "cmake_minimum_required(VERSION 3.21)\nproject(a C)\nfind_package(Manx REQUIRED)\n"
             "set(MANX_OWN_BOARDS mill drill)\nmanx_add_tests(t SOURCES t.c)");
  write_file("Makefile",
             "MANX_ARCH = pc\nMANX_OWN_BOARDS = mill drill\ninclude $(P)/share/manx/src/manx.mk\n"
             "build/t: t.c $(MANX_OBJECTS) $(MANX_MAIN)\n\t$(CC) $(MANX_CFLAGS) $^ $(MANX_LDFLAGS) -o $@");
  const auto run_on = [&](const std::string& boards) {
    write_file("t.c", "#include <manx/test.h>\nTEST(a, b) {}\nTEST(a, c, \"on=" + boards + "\") {}");
    must_run({"env", "P=" + installed_prefix().string(), "sh", "-c", build});
    return call_manx({"run", "build/t", "--limits", write_file("l.toml", "[drill.'a.b']\ntime.max = 1")});
  };
  CHECK_EQ(run_on("lathe,mill,dr*").status, 0);
  CHECK(is_refused(run_on("lahte"), "did you mean 'lathe'?"));
}
CASE(mistakes, in_a_board_are_told_from_the_boards_of_the_project,
     "cmake -G Ninja -B build -DCMAKE_PREFIX_PATH=$P && ninja -C build");
CASE(mistakes, in_a_board_are_told_from_the_boards_of_the_project, "make");

TEST(mistakes, are_not_seen_in_the_name_of_a_processor, "@flags") {
  const Scratch scratch;
  write_file("CMakeLists.txt",
             "cmake_minimum_required(VERSION 3.21)\nproject(a C)\nfind_package(Manx REQUIRED)\n"
             "manx_add_tests(t SOURCES t.c)");
  write_file("t.c", "#include <manx/test.h>\nTEST(a, b, \"on=cortex_m\") {}\nTEST(a, c, \"on=arm7\") {}");
  const fs::path package = installed_prefix() / "share/manx";
  must_run({"cmake", "-G", "Ninja", "-B", "build", "-DMANX_BOARD=qemu-m3", "-DManx_DIR=" + package.string(),
            "--toolchain", package / "toolchains/arm-none-eabi.cmake"});
  must_run({"ninja", "-C", "build"});
  CHECK_EQ(manx_run({"build/t.elf"}).verdicts(), "pass skip");
}

TEST(mistakes, in_a_tag_do_not_drop_its_test) {
  const Workshop shop;
  shop.image(R"(TEST(a, b, "@slow @rx") {} TEST(a, c, "@slwo @tx") { CHECK(0); })");
  CHECK(is_refused(call_manx({"run", "t", "-t", "@slow"}), "a.c has the tag @slwo, so @slow leaves it out"));
  CHECK_EQ(call_manx({"run", "t", "--list", write_file("a.tests", "@slow")}).status, 2);
  CHECK_EQ(manx_run({"t", "-t", "@slow", "-t", "!@slwo"}).names(), "a.b");
  CHECK_EQ(manx_run({"t", "-t", "@rx"}).names(), "a.b");
  CHECK_EQ(call_manx({"list", "t", "-t", "!a.*"}).status, 4);
  for (const char* unknown : {"@slov", "!@slov"}) {
    CHECK(is_refused(call_manx({"run", "t", "-t", "a.b", "-t", unknown}), "did you mean '@slow'?"));
    CHECK(is_refused(call_manx({"run", "t", "--list", write_file("a.tests", std::string("a.b\n") + unknown)}),
                     "a.tests:2: error: no test matches '@slov'"));
  }

  shop.image(R"(TEST(a, b, "@uart") {} TEST(a, c, "@usart") {})");
  const Report other_word = manx_run({"t", "-t", "@uart"});
  CHECK_EQ(other_word.status, 0);
  CHECK(has(other_word.output, "warning: a.c has the tag @usart"));

  const std::string others = "@wh @ic2 @smoek @spii @long_run @dac @req-21 @flush @r1-12";
  shop.image(fmt::format(R"(TEST(a, b, "@hw @i2c @smoke @spi @long-run @adc @req-12 @flash @r11-2") {{}}
                            TEST(a, c, "{0}") {{}} TEST(a, d, "{0}") {{}})",
                         others));
  for (const char* tag : {"@hw", "@i2c", "@smoke", "@spi", "@long-run"})
    CHECK(is_refused(call_manx({"list", "t", "-t", tag}), fmt::format("did you mean '{}'?", tag)));
  for (const char* tag : {"@adc", "@req-12", "@flash", "@r11-2"})
    CHECK_EQ(call_manx({"list", "t", "-t", tag}).output, "a.b\n");
}

TEST(mistakes, leave_no_test_that_nothing_can_run) {
  const Workshop shop;
  CHECK(
      is_refused(call_manx({"run", shop.image("TEST(a, b) {}\nTEST_WITH(a, c, (bool, on), \"on=true\") {}")}),
                 "for the parameter, write a range"));
  const std::string source = "typedef struct { int x; } Point;\nTEST_WITH(a, c, (Point, point)) {}\n";
  CHECK(is_refused(call_manx({"run", shop.image(source)}), "only a CASE can give such arguments"));
  CHECK(has(call_manx({"run", shop.image("TEST(a, b) {}\nSTEP(a, c) {}")}).output, "leaves out its 1 step"));
}

TEST(mistakes, are_not_made_by_a_table_which_only_adds_rows) {
  const Workshop shop;
  shop.image(
      "TEST_WITH(a, row, (int, n)) {}\nTEST(a, broken) { CHECK(0); }\n"
      "TEST_WITH(a, both, (int, n)) {}\nCASE(a, both, 9);");
  const Words tables{"--table", "a.row=" + write_file("rows.csv", "n\n1\n2"), "--table", "a.both=rows.csv"};
  const std::string all = "a.row(1) a.row(2) a.broken a.both(1) a.both(2) a.both(9)";
  const Words list{"--list", write_file("all.tests", "*")};
  for (const Words& words : {tables, tables + list, list + tables}) {
    const Report report = manx_run(Words{"t"} + words);
    CHECK_EQ(report.names(), all);
    CHECK_EQ(report.status, 1);
  }
  CHECK_EQ(manx_run(Words{"t", "-t", "a.row"} + tables).names(), "a.row(1) a.row(2)");
  CHECK_EQ(manx_run(Words{"t", "--list", write_file("some.tests", "a.row\na.broken")} + tables).names(),
           "a.row(1) a.row(2) a.broken a.both(1) a.both(2)");
  CHECK(has(call_manx(Words{"list", "t", "--for-ctest"} + tables).output, "[[a.broken]]"));
}

TEST(mistakes, lose_no_text_above_the_header_of_a_table) {
  const Workshop shop;
  shop.image("TEST_WITH(a, row, (const char*, word)) {}");
  const auto list = [](const std::string& text) {
    return call_manx({"list", "t", "--table", "a.row=" + write_file("t.csv", text)});
  };
  for (const char* text : {"bad\nword\nzoo", "Some words\nbad\nword\nzoo", "AT+A\nAT+B\n\nword\nAT+C"})
    CHECK(is_refused(list(text), "would be lost"));
  for (const char* text : {"Words\nword\nZoo", "Modes\nword\nMODE_IDLE", "my words\nword\nzoo"}) {
    const Outcome outcome = list(text);
    CHECK_EQ(outcome.status, 0);
    CHECK(has(outcome.output, "t.csv:1: warning: this line is taken for a title"));
  }
  CHECK_EQ(list("animals\n\nword\nzoo").output, "a.row(\"zoo\")\n");
}

TEST(mistakes, in_a_limit_that_only_a_run_can_show_are_found_by_ctest_and_by_a_merge) {
  const Workshop shop;
  shop.image(measuring_source);
  const std::string here = fs::current_path();
  write_file("CTestTestfile.cmake",
             fmt::format("include({0})\n_manx_discover_tests(t {1} {2}/t {2} \"--limits;limits.toml\" ON)",
                         (installed_prefix() / "share/manx/ManxDiscoverTests.cmake").string(),
                         runner_program().string(), here));
  const auto merge = [] {
    return in_shell(
        "for n in 1 2 3; do $M run t --limits limits.toml --shard $n/3 --json $n.jsonl >log 2>&1 || exit 9; "
        "done; "
        "$M report ?.jsonl");
  };
  // One is measured in a function that other tests call, and the other's name is not a literal.
  for (const char* idle : {"[pc.'adc.*']\nnoise.max = 1", "[pc.'pwm.*']\ncycle.max = 1"}) {
    write_file("limits.toml", idle);
    CHECK(has(run({"ctest", "-R", "LIMITS"}).output, "t_LIMITS (Failed)"));
    const Outcome merged = merge();
    CHECK_EQ(merged.status, 3);
    CHECK(has(merged.output, "so its limit checks nothing"));
  }
  write_file("limits.toml", "[pc.'dac.*']\nnoise.max = 9\n[pc.'pwm.*']\nperiod.max = 9");
  CHECK(has(run({"ctest", "-R", "LIMITS"}).output, "0 tests failed out of 1"));
  CHECK_EQ(merge().status, 0);
  write_file("limits.toml", "[pc.'adc.*']\nreference.max = 9");
  CHECK_FALSE(manx::contains(must_run({"ctest", "-N"}), "LIMITS"));
}

TEST(mistakes, in_a_limit_are_refused_in_any_part_of_a_run) {
  const Workshop shop;
  shop.image(measuring_source);
  const std::pair<const char*, const char*> slips[] = {
      {"'adc']\nreference", "did you mean 'adc.*'?"},
      {"'adc.*']\nrefrence", "did you mean 'reference'?"},
      {"'adc_test.ref']\nreference", "did you mean 'adc.ref'?"},
      {"'adc.rf*']\nreference", "no test or scenario matches 'adc.rf*'"},
      {"'adc.*']\nsettling", "no test under 'adc.*' measures 'settling'"},
      {"'dac.sets(2)']\nlevel", "did you mean 'dac.sets(1)'?"},
      {"'evenign']\ncurrent", "did you mean 'evening'?"},
      {"'even*']\ncurent", "did you mean 'current'?"},
      {"'@slow']\nreference", "no test or scenario matches"}};
  for (const auto& [limit, message] : slips) {
    const Words words = Words{"run", "t"} + with_limits(fmt::format("['*'.{} = {{ max = 1 }}", limit));
    for (const Words& part : {Words{}, Words{"--shard", "2/2"}, Words{"--ctest-test", "adc.idle"}})
      CHECK(is_refused(call_manx(words + part), message));
  }
  // Any test could call a shared function, so only the run can tell.
  const Report shared = manx_run(Words{"t"} + with_limits("[pc.'adc.*']\nnoise = { max = 1 }"));
  CHECK_EQ(shared.status, 3);
  CHECK(has(shared.output, "limits.toml:2: error: no test under 'adc.*' measures 'noise'"));
  const Words first{"run", "t", "--ctest-test", "pwm.runs"};
  CHECK_EQ(call_manx(first + with_limits("[pc.'pwm.*']\nperoid.max = 1")).status, 3);
  CHECK_EQ(call_manx(first + with_limits("[pc.'pwm.*']\nperiod.max = 9")).status, 0);

  write_file("limits.toml", "[pc.'adc_test.*']\nreference = { max = 1 }");
  CHECK(is_refused(
      run(write_farm("limits = 'limits.toml'\n" + farm_build("a", "pc", "t") + farm_board("a", "pc"))),
      "no test or scenario matches 'adc_test.*'"));
}

TEST(mistakes, leave_no_limit_on_what_never_measures) {
  const Workshop shop;
  shop.image(R"(#include <stdio.h>
STEP(lamp, on) { MEASURE("current", 30, "mA"); }
TEST_WITH(dac, sets, (int, code)) { MEASURE("level", 1, ""); }
TEST(dma, copies, "on=qemu-m3") { MEASURE("rate", 1, ""); }
TEST(adc, first) { if (getenv("REACH")) MEASURE("noise", 1, ""); }
TEST(adc, second) { if (getenv("REACH")) MEASURE("noise", 1, ""); }
TEST(pwm, runs) { char name[9]; sprintf(name, "channel%d", 1); MEASURE(name, 1, ""); }
TEST(pwm, waits) { SKIP("later"); }
TEST(rtc, ticks) { char name[9]; sprintf(name, "tick%d", 1); MEASURE(name, 1, ""); }
TEST(rtc, drifts) { SKIP("later"); const char* name = "drift_ppm"; if (getenv("A")) MEASURE(name, 1, ""); }
TEST(rtc, wakes, "on=qemu-m3") { const char* name = "wake_time"; MEASURE(name, 1, ""); }
WHEN("I wait") { MEASURE("delay", 1, ""); }
WHEN("I sleep") { MEASURE("pause", 1, ""); }
)");
  const auto limited = [](const std::string& limit, const Words& words = {"run", "t"}) {
    return call_manx(words + Words{"--limits", write_file("limits.toml", limit + ".max = 99")});
  };
  for (const char* heading : {"lamp.on", "lamp.*"}) {
    const std::string limit = fmt::format("[pc.'{}']\ncurrent", heading);
    CHECK(is_refused(limited(limit), "lamp.on is a step in no scenario"));
    CHECK_EQ(limited("elsewhere = ['lamp']\n" + limit).status, 0);
  }
  for (const char* limit : {"[pc.'dac.sets']\nlevel", "[pc.'dac.*']\nlevel"}) {
    CHECK(is_refused(limited(limit), "dac.sets has no arguments"));
    CHECK_EQ(limited(limit, {"run", "t", "--generate", "2"}).status, 0);
    CHECK_EQ(limited(limit, {"run", "t", "--table", "dac.sets=" + write_file("a.csv", "code\n1")}).status, 0);
  }
  CHECK(is_refused(limited("[pc.'dma.copies']\nrate"), "dma.copies does not run on this platform"));
  for (const char* right : {"['*'.'dma.copies']\nrate", "['*'.'dma.*']\nrate", "[pc.'pwm.*']\nchannel1",
                            "['*'.'rtc.*']\nwake_time", "[pc.'story.*']\ndelay"})
    CHECK_EQ(limited(right).status, 0);
  for (const char* unmet : {"[pc.'pwm.*']\nchannel2", "['*'.'rtc.*']\ntick2", "[pc.'adc.*']\nnoise"})
    CHECK_EQ(limited(unmet).status, 3);
  CHECK(has(call_manx({"list", "t", "--for-ctest", "--limits", "limits.toml"}).output, "(limits)"));
  CHECK_EQ(limited("[pc.'adc.*']\nnoise", {"run", "t", "--ctest-test=(limits)"}).status, 3);
  CHECK_EQ(limited("[pc.'pwm.*']\nchannel2", {"run", "t", "--ctest-test=pwm.runs"}).status, 3);

  write_file("a.feature", "Feature: A\nScenario: b\nWhen I wait");
  const Words story{"story", "run", "a.feature", "--image", "t"};
  CHECK_EQ(limited("[pc.'story.*']\npause", story).status, 3);
  CHECK(is_refused(limited("[pc.'story.i_sleep']\npause", story), "story.i_sleep is a step in no scenario"));
  CHECK_EQ(limited("[pc.'dac.sets']\nlevel", story).status, 0);
  write_file("a.feature", "Feature: A\nScenario: b\nWhen I wait\nScenario: c\nWhen I sleep");
  CHECK_EQ(limited("[pc.'story.*']\npause", story + Words{"-t", "b"}).status, 0);
  CHECK(is_refused(limited("[pc.'A: *']\npuase", story + Words{"-t", "b"}), "did you mean 'pause'?"));
}

TEST(mistakes, in_the_limit_of_a_pair_are_found) {
  const Workshop shop;
  shop.image(R"(STEP(link, sends) { const char* name = "latency"; MEASURE(name, 1, ""); })");
  const Words farm = write_farm("limits = 'limits.toml'\n" + farm_build("a", "pc", "t") +
                                farm_board("a", "pc") + farm_board("b", "pc") + R"(
[[pair]]
name = "both"
roles = [{ name = "x", build = "a", image = "a/t" }, { name = "y", build = "a", image = "a/t" }]
steps = [{ x = "link.sends", y = "link.sends" }])");
  for (const char* heading : {"link.*", "link.sends"}) {
    write_file("limits.toml", fmt::format("[pc.'{}']\nlatency.max = 1", heading));
    must_run(farm);
  }
  write_file("limits.toml", "[pc.'link.*']\ndelay.max = 1");
  CHECK(is_refused(run(farm), "no test under 'link.*' measures 'delay'"));
}

TEST(mistakes, are_not_seen_in_the_right_limits) {
  const Workshop shop;
  shop.image(measuring_source);
  const Words right = with_limits(
      "elsewhere = ['uart', 'night', 'cycles']\n['*'.'*']\nreference.max = 9\nnoise.max = 9\ncycles.max = 1\n"
      "[pc.'dac.*']\nsettling.min = 0\n[pc.'uart.*']\nbaud.max = 1\n[pc.night]\ncurrent.max = 1\n"
      "[pc.evening]\ncurrent.max = 30\n[qemu-m3.'dma.*']\ntime.max = 1");
  for (const Words& part :
       {Words{}, Words{"--shard", "2/2"}, Words{"-t", "adc.idle"}, Words{"--ctest-test", "adc.idle"}})
    CHECK_EQ(call_manx(Words{"run", "t"} + right + part).status, 0);
  for (const char* heading : {"lamp.*", "lamp.on", "evening"}) {
    const Report report =
        manx_run(Words{"t"} + with_limits(fmt::format("[pc.'{}']\ncurrent.max = 1", heading)));
    CHECK_EQ(report["evening"].verdict, "fail");
  }
  // The narrower glob wins, wherever it stands.
  CHECK_EQ(manx_run(Words{"t"} + with_limits("[pc.'adc.*']\nreference.max = 1\n[pc.'*']\nreference.max = 9"))
               .status,
           1);
}

TEST(mistakes, in_naming_an_output_cost_no_file) {
  const Workshop shop;
  shop.image("TEST(a, b) {}");
  REQUIRE_EQ(in_shell("for n in a b; do $M run t --json $n.jsonl --junit $n.xml; done").status, 0);
  write_file("my.tests", "a.b\n");
  write_file("Makefile", "all:\n");
  write_file("project.xml", "<?xml version=\"1.0\"?>\n<project/>");
  write_file("commands.json", "[]");
  write_file("lamp.tml", "model lamp\n[Enter] \"on\" [Exit]\nend");
  const std::pair<const char*, const char*> slips[] = {{"report --json *.jsonl", "a.jsonl"},
                                                       {"report b.jsonl --json a.jsonl", "a.jsonl"},
                                                       {"report --json a.jsonl", "a.jsonl"},
                                                       {"report a.jsonl --junit [ab].xml", "a.xml"},
                                                       {"run t --json *.jsonl", "a.jsonl"},
                                                       {"run t --tap my.tests", "my.tests"},
                                                       {"run t --junit Makefile", "Makefile"},
                                                       {"run t --junit project.xml", "project.xml"},
                                                       {"run t --json commands.json", "commands.json"},
                                                       {"run t --html a.xml", "a.xml"},
                                                       {"history --json a.jsonl", "a.jsonl"},
                                                       {"model cover lamp.tml -o my.tests", "my.tests"},
                                                       {"model certify lamp.tml --json *.jsonl", "a.jsonl"},
                                                       {"story run . --write-list my.tests", "my.tests"}};
  for (const auto& [words, file] : slips) {
    NOTE("%s", words);
    const std::string before = file_text(file);
    CHECK_EQ(in_shell(std::string("$M ") + words).status, 2);
    CHECK(file_text(file) == before);
  }
  for (const char* again :
       {"report --json all.jsonl a.jsonl b.jsonl", "report b.jsonl --json all.jsonl",
        "run t --tap out --junit out.txt --html page --json log", "model cover lamp.tml -o c.tests"})
    CHECK_EQ(in_shell(fmt::format("$M {0} && $M {0}", again)).status, 0);
}

TEST(mistakes, are_not_seen_in_a_job_that_replaces_the_files_of_release_0_2) {
  const Workshop shop;
  shop.image("WHEN(\"I wait\") {}\nTEST(a, b) {}\nTEST(a, c) {}");
  fs::copy("t", "u");
  const std::string make_old = R"(sed -i 's/,"merged_from":[^]]*]//' *.jsonl)";
  const std::pair<const char*, const char*> runs[] = {
      {"t --shard 1/2", "t --shard 2/2"}, {"t", "u"}, {"t", "t"}};
  for (const auto& [first, second] : runs) {
    for (const char* merge : {"--json all.jsonl x.jsonl y.jsonl", "x.jsonl y.jsonl --json all.jsonl"}) {
      const std::string job = fmt::format(
          "$M run {} --json x.jsonl && $M run {} --json y.jsonl && $M report {}", first, second, merge);
      CHECK_EQ(in_shell(fmt::format("{0} && {1} && {0}", job, make_old)).status, 0);
    }
    const std::string slip = "rm all.jsonl; cp y.jsonl z.jsonl; " + make_old + "; $M report --json *.jsonl";
    CHECK(is_refused(in_shell(slip), "would overwrite the first of several"));
  }
  write_file("a.feature", "Feature: A\nScenario: b\nWhen I wait");
  const std::string job = "$M story run a.feature --image t --write-list a.tests";
  CHECK_EQ(in_shell(fmt::format("{0} && sed -i 1d a.tests && {0}", job)).status, 0);
}

TEST(mistakes, never_leave_an_older_report) {
  const Workshop shop;
  shop.image("TEST(a, b) { if (getenv(\"HANG\")) for (;;) {} }");
  const Words reports{"--junit", "r.xml", "--tap", "r.tap", "--html", "r.html", "--json", "r.jsonl"};
  const auto check_reports = [](std::string_view error) {
    CHECK(has(file_text("r.xml"), R"(errors="1")"));
    CHECK(has(file_text("r.tap"), "Bail out!"));
    CHECK_EQ(call_manx({"report", "r.jsonl"}).status, 3);
    for (const char* file : {"r.xml", "r.tap", "r.html"}) CHECK(has(file_text(file), error));
  };
  const std::pair<Words, const char*> slips[] = {
      {{"run", "gone"}, "gone: error: cannot read"},
      {{"run", "t", "--timeout", "soon"}, "is not a time"},
      {{"run", "t", "--tiemout=1s"}, "there is no option"},
      {{"run"}, "is required"},
      {{"rnu", "t"}, "there is no command"},
      {{"--verbose", "run", "t"}, "there is no option"},
      {{"story", "rn", "--image", "t"}, "there is no command"},
      {{"run", "t", "--ctest-test", "a.b"}, "would hold only the last"},
      {{"story", "run", "gone", "--image", "t"}, "gone: error"}};
  for (const auto& [words, error] : slips) {
    must_run(Words{runner_program(), "run", "t"} + reports);
    CHECK_EQ(call_manx(words + reports).status, 2);
    check_reports(error);
  }

  must_run(Words{runner_program(), "run", "t"} + reports);
  CHECK_EQ(call_manx({"run", "t", "--jnuit", "r.xml", "--tapp=r.tap", "--html-file", "r.html", "--jsonl",
                      "r.jsonl"})
               .status,
           2);
  check_reports("there is no option");

  // A runner with no tools beside it.
  must_run(Words{runner_program(), "run", "t"} + reports);
  fs::copy(runner_program(), "manx");
  CHECK_EQ(run(Words{"./manx", "story", "run", "--image", "t"} + reports).status, 2);
  check_reports("which is not installed");

  must_run(Words{runner_program(), "run", "t"} + reports);
  const std::string results = file_text("r.jsonl");
  CHECK_EQ(call_manx({"reprot", "--json", "r.jsonl"}).status, 2);
  CHECK(file_text("r.jsonl") == results);
  Command hung(Words{"env", "HANG=1", runner_program(), "run", "t"} + reports);
  wait_until([&] { return hung.processes().size() > 1; });
  hung.signal(SIGKILL);
  hung.wait();
  check_reports("the run has not ended");

  must_run({runner_program(), "run", "t", "--junit", "r.xml"});
  CHECK_EQ(call_manx({"report", "gone.jsonl", "--junit", "r.xml"}).status, 2);
  CHECK(has(file_text("r.xml"), "gone.jsonl: error"));

  const std::string farm = farm_build("a", "pc", "t") + farm_board("a", "pc");
  must_run(write_farm(farm));
  CHECK_EQ(run(write_farm("iteration = 2\n" + farm)).status, 2);
  for (const char* file : {"out/junit.xml", "out/index.html"}) CHECK(has(file_text(file), "iterations"));
  must_run(write_farm(farm));
  CHECK_FALSE(manx::contains(file_text("out/index.html") + file_text("out/junit.xml"), "refused"));
  CHECK_EQ(run({"./manx", "farm", "run", "farm.toml", "--out", "out"}).status, 2);
  CHECK(has(file_text("out/junit.xml"), "which is not installed"));
}

TEST(mistakes, in_installing_a_tool_leave_no_older_report) {
  const Workshop shop;
  shop.image("WHEN(\"I wait\") {}\nTEST(a, b) { MEASURE(\"time\", 1, \"ms\"); }");
  write_file("a.feature", "Feature: A\nScenario: b\nWhen I wait");
  write_farm(farm_build("a", "pc", "t") + farm_board("a", "pc"));
  fs::create_directory("bare");
  fs::copy(runner_program(), "bare/manx");
  const auto check_replaced = [](const Words& words, const Words& reports, const char* error) {
    must_run(Words{runner_program()} + words);
    CHECK_GE(run(Words{"bare/manx"} + words).status, 2);
    for (const std::string& report : reports) CHECK(has(file_text(report), error));
  };
  const Words of_farm{"farm-results/junit.xml", "farm-results/index.html", "farm-results/trends.html",
                      "farm-results/tests/1.html"};
  check_replaced({"farm", "run"}, of_farm, "not installed");
  check_replaced({"farm", "run", "-oout"}, {"out/junit.xml", "out/index.html"}, "not installed");
  check_replaced({"story", "cases", "a.feature", "--json=cases.json"}, {"cases.json"}, "not installed");
  check_replaced({"story", "run", "a.feature", "--image=t", "--json", "r.jsonl", "--testlink", "r.xml",
                  "--testlink-prefix", "A"},
                 {"r.jsonl"}, "not installed");
  CHECK_FALSE(manx::contains(file_text("r.xml"), "testcase"));
  // It stands for a tool whose shared library is missing.
  fs::copy("/bin/false", "bare/manx-farm");
  check_replaced({"farm", "run"}, of_farm, "cannot start");
}

TEST(mistakes, in_the_tags_of_stories_drop_no_case) {
  const Scratch scratch;
  write_file("a.feature",
             "Feature: A\n@smoke @slow @uart\nScenario: b\n* x\n@slwo @usart @hihg\nScenario: c\n* y");
  const auto cases = [](const Words& words) {
    return call_manx(Words{"story", "cases", "a.feature"} + words);
  };
  for (const char* slip : {"@uart or @smoek", "not @smoek", "not (@uart and not @smok)", "smoek"})
    CHECK(is_refused(cases({"--tags", slip}), "did you mean '@smoke'?"));
  for (const char* option : {"--tags", "-t"})
    CHECK(is_refused(cases({option, "@slow"}), "'A: c' has the tag @slwo"));
  CHECK(is_refused(cases({"--priority", "high"}), "did you mean '@high'?"));
  for (const char* right : {"@uart", "@smoke and not @wip", "@slow and not @slwo"})
    CHECK_EQ(cases({"--tags", right}).status, 0);
}

TEST(mistakes, are_repeated_by_the_command_that_is_offered) {
  const Workshop shop;
  shop.image(R"(
static int is_spoilt;
TEST(order, spoils) { is_spoilt = 1; }
TEST(order, suffers) { CHECK(!is_spoilt); }
TEST_WITH(a, row, (const char*, text)) { CHECK(*text == 'o'); }
STEP(a, fails) { CHECK(0); }
MANUAL_TEST(m, first) { CHECK_EQ(ASK_NUMBER("?"), 1); }
MANUAL_TEST(m, second) { CHECK_EQ(ASK_NUMBER("?"), 1); }
)");
  fs::copy("t", "-it's \xff");
  write_file("a b.csv", "text\nok\nit's [$x] * \\\n");
  write_file("odd.tests", "scenario \"!a [b]\"\na.fails\nend\nscenario \"--help\"\na.fails\nend");
  write_file("answers", "1\n2\n");
  fs::create_directory("other");
  int seed = 0;
  while (call_manx({"run", "t", "-t", "order.*", "--shuffle", "--seed", std::to_string(++seed)}).status != 1)
    REQUIRE_LT(seed, 30);
  const std::string lines[] = {"$M run --table 'a.row=a b.csv' -t a.row -- -it*",
                               "$M run t --list odd.tests",
                               "$M run t -t 'order.*'",
                               "echo a.row bad | TMPDIR=$PWD $M run t --list -",
                               "$M run t -t a.row --generate 5",
                               "$M run t -t 'm.*' --answers answers",
                               fmt::format("$M run t -t 'order.*' --shuffle --seed {}", seed),
                               "cd other && $M run ../t --list ../odd.tests --ctest-test=--help"};
  const auto failures = [](const Outcome& outcome) {
    std::string listed;
    for (const std::string_view line : manx::split(outcome.output, "\n"))
      listed += line.starts_with("fail ") ? line : "";
    return listed;
  };
  for (const std::string& line : lines) {
    NOTE("%s", line.c_str());
    const Outcome first = in_shell(line);
    REQUIRE(has(first.output, "to repeat what failed: "));
    const size_t offer = first.output.find("to repeat what failed: ") + 23;
    const Outcome second = in_shell(first.output.substr(offer, first.output.find('\n', offer) - offer));
    CHECK_EQ(second.status, 1);
    CHECK_EQ(failures(second), failures(first));
  }
  CHECK(has(call_manx({"run", "t", "-t", "order.*"}).output, " run t -t order.suffers"));
}

TEST(mistakes, in_the_name_of_an_example_column_stop_a_story) {
  const Workshop shop;
  shop.image("WHEN(\"I send {word}\", (const char*, word)) { CHECK(*word == '<'); }");
  const auto run_story = [](const std::string& word) {
    write_file("a.feature",
               "Feature: A\nScenario Outline: b\nWhen I send " + word + "\nExamples:\n|level|\n|1|");
    return call_manx({"story", "run", "a.feature", "--image", "t"});
  };
  CHECK(is_refused(run_story("<levle>"), "did you mean <level>?"));
  CHECK(is_refused(run_story("<brightness>"), "did you mean <level>?"));
  CHECK_EQ(run_story("<b><level>").status, 0);
  CHECK_EQ(run_story("<CR>").status, 0);
}

TEST_WITH(mistakes, in_a_mocks_value_cannot_be_silenced_in_a_makefile, (const char*, flags),
          (bool, is_silent)) {
  const Scratch scratch;
  write_file("t.c", "#include <manx/mock.h>\n");
  write_file("Makefile", "MANX_ARCH = pc\ninclude $(P)/share/manx/src/manx.mk\nCFLAGS += $(MANX_CFLAGS)\n");
  write_file("flags.mk", flags);
  const Outcome outcome =
      run({"make", "-f", "Makefile", "-f", "flags.mk", "P=" + installed_prefix().string(), "t.o"});
  CHECK_EQ(outcome.status != 0, is_silent);
  if (is_silent) CHECK(has(outcome.output, "compile this file without -w"));
}
CASE(mistakes, in_a_mocks_value_cannot_be_silenced_in_a_makefile, "QUIET = -w\nCFLAGS += $(QUIET)", true);
CASE(mistakes, in_a_mocks_value_cannot_be_silenced_in_a_makefile, "t.o: CFLAGS += -w", true);
CASE(mistakes, in_a_mocks_value_cannot_be_silenced_in_a_makefile,
     "vendor.o: CFLAGS += -w\nCXXFLAGS = $(CFLAGS) -w", false);
