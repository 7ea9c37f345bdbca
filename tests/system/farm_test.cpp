// manx farm run, on one machine.
#include <fmt/format.h>

#include <csignal>

#include "tests/support/farms.hpp"
#include "tests/support/stored_results.hpp"

using namespace tests;
namespace fs = std::filesystem;

namespace {

std::string moody_farm() {
  return farm_build("host", "pc", farm_image("moody", "pc")) + farm_board("pc-a", "pc");
}

}  // namespace

TEST(farm, tells_the_truth_about_a_broken_build_and_a_dead_board, "@quick") {
  const Scratch scratch;
  check_troubled_farm(run(write_farm(troubled_farm([](int) { return ""; }))));
  const std::string consoles =
      file_text("out/runs/1/consoles/m3-a.txt") + file_text("out/runs/1/consoles/m3-b.txt");
  CHECK(has(consoles, "Z | hello from <b>the board</b>"));
  CHECK_FALSE(manx::contains(consoles, "\\x"));
  CHECK_EQ(call_manx({"report", "out/runs/1/results.jsonl"}).status, 1);
}

TEST(farm, runs_the_example) {
  const Scratch scratch;
  for (const auto& entry : fs::directory_iterator(source_folder() / "examples/farm")) {
    if (entry.is_regular_file()) fs::copy(entry, ".");
  }
  std::string text = file_text("farm.toml");
  text.replace(text.find("iterations = 15"), 15, "iterations = 2");
  const std::string prefix = installed_prefix();
  CHECK(has(must_run(Words{"env", "PREFIX=" + prefix, "CMAKE_PREFIX_PATH=" + prefix} + write_farm(text)),
            "12 passed, 0 failed, 1 skipped"));
  CHECK_EQ(ask_history("SELECT name, high, count FROM measurements JOIN series ON id = series WHERE high"),
           "pack 200.0 2");
}

TEST(farm, tests_one_build_while_others_are_building) {
  const Scratch scratch;
  // Each of the first two ends only if the other has begun, and the third only once a test has run.
  const auto build = [](const char* name, const char* awaited) {
    return fmt::format(
        "[[build]]\nname = '{0}'\nplatform = 'pc'\ncommand = 'touch {0}; until {1}; do sleep 0.02; done'\n",
        name, awaited);
  };
  CHECK_EQ(run(write_farm("build_timeout = '60s'\n" + build("a", "test -e b") + build("b", "test -e a") +
                          build("c", "grep -qs pass out/runs/1/consoles/pc-a.txt") + moody_farm()))
               .status,
           0);
  CHECK_EQ(ask_history("SELECT state FROM builds"), "built; built; built; tested");
}

TEST(farm, lets_a_build_wait_for_those_that_it_needs, "@quick") {
  const Scratch scratch;
  check_chained_builds(run(write_farm(chained_builds())));
}

TEST(farm, names_the_board_and_what_was_tested_in_every_report, "@quick") {
  const Scratch scratch;
  write_file("fail", "");
  const Outcome outcome = run(write_farm(moody_farm() + farm_build("m3", "qemu-m3", farm_image("steady")) +
                                         farm_board("m3-a", "qemu-m3")));
  CHECK(has(outcome.output, "on the board pc-a"));
  CHECK(has(xpath("string(//failure)", "out/junit.xml"), "on the board pc-a"));
  CHECK(has(call_manx({"history", "out", "-t", "@REQ-101"}).output, "fail in run 1, on the board pc-a"));
  const std::string sum = must_run({"sha256sum", farm_image("steady")}).substr(0, 64);
  const std::string json = file_text("out/runs/1/results.jsonl");
  CHECK(has(json, R"("physical_board":"pc-a")") && has(json, R"("tags":["REQ-101"])") && has(json, sum));
  CHECK_EQ(ask_history("SELECT sha256, compiler LIKE 'GCC%', emulator LIKE 'QEMU emulator version%', "
                       "manx_version != '' FROM run_images JOIN images ON id = image WHERE build = 'm3'"),
           sum + " 1 1 1");
  CHECK(has(file_text("out/index.html"), sum));
}

TEST(farm, catches_a_drift_inside_a_wide_limit, "@quick") {
  const Scratch scratch;
  write_file("limits.toml", "[pc.'moody.measures']\nlatency = { max = 40, drift = '20%' }\n");
  const Words farm = write_farm("limits = 'limits.toml'\n" + moody_farm());
  const Outcome first = run(farm);
  CHECK_EQ(first.status, 3);
  CHECK(has(first.output, "limits.toml: error: the drift of moody.measures was not checked"));
  write_file("slower", "");
  // It does not become normal by lasting.
  for (int night = 2; night <= 4; ++night) CHECK(has(run(farm).output, "'latency' has drifted"));
  CHECK_EQ(
      ask_history("SELECT exit_code, mean, low, high FROM runs JOIN measurements ON run = id WHERE id = 4"),
      "1 15.6 8.0 12.0");
  write_file("limits.toml", "[pc.'moody.measures']\nlatency = { drift = '20%', since_run = 6 }\n");
  const Outcome too_early = run(farm);
  CHECK_EQ(too_early.status, 1);
  CHECK(has(too_early.output, "limits.toml:2: warning: since_run = 6 is ignored, since this is only run 5"));
  must_run(farm);
}

TEST(farm, catches_a_drift_in_a_step_of_a_pair) {
  const Scratch scratch;
  write_file("limits.toml", "[pc.'awkward.samples']\nlevel = { drift = 1 }\n");
  const Words farm =
      write_farm("limits = 'limits.toml'\n" + farm_build("host", "pc", farm_image("awkward", "pc")) +
                 farm_board("pc-a", "pc") + farm_board("pc-b", "pc") + R"([[pair]]
name = 'both'
roles = [{ name = 'a', build = 'host', image = 'host/awkward' }, { name = 'b', build = 'host', image = 'host/awkward' }]
steps = [{ a = 'awkward.samples 1', b = 'awkward.samples 100' }])");
  CHECK(has(run(farm).output, "the drift of both was not checked"));
  must_run(farm);
  write_file("slow", "");
  CHECK(has(run(farm).output, "b: measurement 'level' has drifted"));
}

TEST(farm, stops_listing_a_test_or_a_build_that_was_removed) {
  const Scratch scratch;
  write_file("fail", "");
  const auto failing_with = [](const char* image, const std::string& more) {
    run(write_farm(fmt::format(
        "[[build]]\nname = 'a'\nplatform = 'pc'\ncommand = ['cp', '{}', 'image']\nimages = 'image'\n{}{}",
        *image != 0 ? farm_image(image, "pc") : "missing", farm_board("pc-a", "pc"), more)));
    return call_manx({"history", "out", "--failing"}).output;
  };
  CHECK(has(failing_with("moody", "[[build]]\nname = 'b'\nplatform = 'pc'\ncommand = 'false'\n"),
            "the build b"));
  // A broken build says nothing about its tests.
  const std::string failing = failing_with("", "");
  CHECK(has(failing, "moody.fails_if_told") && !manx::contains(failing, "the build b"));
  CHECK_EQ(failing_with("steady", ""), "failing: none\n");
  const std::string course = call_manx({"history", "out", "-t", "moody.fails_if_told"}).output;
  CHECK(has(course, "not-run in 1 run from run 2") && has(course, "removed in run 3"));
}

TEST(farm, counts_a_build_that_is_killed_or_has_no_end_as_broken) {
  const Scratch scratch;
  Command farm(write_farm(
      "build_timeout = '1s'\n[[build]]\nname = 'slow'\nplatform = 'pc'\ncommand = 'sleep 600 & wait'\n"
      "[[build]]\nname = 'shot'\nplatform = 'pc'\ncommand = 'kill -9 $$'\n"));
  const Outcome outcome = farm.wait();
  CHECK_EQ(outcome.status, 1);
  CHECK(has(outcome.output, "did not end within 1 s") && has(outcome.output, "was killed by SIGKILL"));
  CHECK(farm.processes().empty());
}

TEST(farm, is_not_green_if_one_build_ran_nothing, "@quick") {
  const Scratch scratch;
  const std::string idle = farm_build("idle", "pc", farm_image("steady", "pc"), "tests = '*one_platform'");
  CHECK_EQ(run(write_farm(idle + moody_farm())).status, 4);
  CHECK_EQ(xpath("string(//error/../@name)", "out/junit.xml"), "build idle");
}

TEST(an_image_with_no_tests, is_not_hidden_by_one_that_passes, "@quick") {
  const std::string good = farm_image("steady", "pc");
  const std::string lost = farm_image("lost", "pc");
  const Scratch scratch;
  const Outcome both = call_manx({"run", good, lost});
  CHECK_EQ(both.status, 3);
  CHECK(has(both.output, "lost: error: the image has no tests"));
  CHECK_EQ(call_manx({"run", good, "--json", "good.jsonl"}).status, 0);
  CHECK_EQ(call_manx({"run", lost, "--json", "lost.jsonl"}).status, 4);
  CHECK_EQ(call_manx({"report", "good.jsonl", "lost.jsonl"}).status, 3);
  const std::string build =
      "[[build]]\nname = 'x'\nplatform = 'pc'\nimages = ['" + good + "', '" + lost + "']\n";
  const Outcome night = run(write_farm(build + farm_board("pc-a", "pc")));
  CHECK_EQ(night.status, 2);
  CHECK(has(night.output, "the image has no tests"));
}

TEST(farm, gives_the_line_of_a_mistake_that_only_the_images_show, "@quick") {
  const Scratch scratch;
  const std::string moody = "images = '" + farm_image("moody", "pc") + "'\n";
  write_file("some.tests", "\nmoody.none\n");
  // A build's lines, the heading of a limit, and the message.
  const char* fine = "pc.'moody.measures'";
  const std::array<std::string, 3> mistakes[] = {
      {"images = 'nothing/*'\n", fine, "farm.toml:6: error: the build left no image at 'nothing/*'"},
      {"images = 'some.tests'\n", fine, "farm.toml:6: error: some.tests: "},
      {"images = '" + farm_image("steady") + "'\n", fine, "is built for qemu-m3, and not for pc"},
      {moody + "tests = 'moody.none'\n", fine, "farm.toml:7: error: no test matches 'moody.none'"},
      {moody + "list = 'some.tests'\n", fine, "some.tests:2: error: no test matches"},
      {moody, "pc.'moody.none'", "limits.toml:2: error: "},
      {moody, "x.'moody.measures'", "limits.toml:2: error: there is no platform 'x'"}};
  for (const auto& [lines, heading, message] : mistakes) {
    write_file("limits.toml", "[" + heading + "]\nlatency = { max = 99 }");
    const Outcome outcome =
        run(write_farm("limits = 'limits.toml'\n[[build]]\nname = 'x'\nplatform = 'pc'\n" + lines +
                       farm_build("good", "pc", farm_image("steady", "pc")) + farm_board("pc-a", "pc")));
    CHECK_EQ(outcome.status, 2);
    CHECK(has(outcome.output, message));
    // The other build still runs, unless the mistake is as much its own.
    CHECK(has(outcome.output, heading.starts_with("x.") ? "0 passed, 0 failed" : "6 passed, 0 failed"));
    CHECK(has(file_text("out/index.html"), ">not tested<"));
  }
}

TEST(farm, finds_a_flaky_test_and_a_figure_outside_its_limits, "@quick") {
  const Scratch scratch;
  write_file("limits.toml",
             "[pc.'moody.measures']\nlatency = { min = 1, max = 40 }\n"
             "[qemu-m3.'moody.measures']\nlatency = { max = 1 }\n");
  const Words farm = write_farm("iterations = 4\nlimits = 'limits.toml'\n" + moody_farm());
  CHECK(has(must_run(farm), "latency = 10 us to 13 us (1 to 40), measured 4 times"));
  write_file("waver", "");
  write_file("slow", "");
  CHECK_EQ(run(farm).status, 1);
  CHECK_EQ(ask_history("SELECT run, name, verdict FROM results JOIN tests ON id = test WHERE verdict != "
                       "'pass' ORDER BY name"),
           "2 moody.fails_its_third_time_if_told flaky; 2 moody.measures fail");
  CHECK_EQ(ask_history("SELECT count, mean, least, most, low, high FROM measurements"),
           "4 11.5 10.0 13.0 1.0 40.0; 4 51.5 50.0 53.0 1.0 40.0");
}

TEST(farm, blames_no_test_and_no_board_for_an_image_that_cannot_boot) {
  const Scratch scratch;
  write_file("cannot-boot", "");
  const Outcome outcome = run(write_farm("jobs = 1\n" + moody_farm() + farm_board("pc-b", "pc") +
                                         farm_build("good", "pc", farm_image("steady", "pc"))));
  CHECK_EQ(outcome.status, 3);
  CHECK(has(outcome.output, "pc-b: the image stopped before its first test"));
  CHECK_EQ(ask_history("SELECT build, verdict, count FROM counts JOIN images ON id = image ORDER BY 1, 2"),
           "good pass 6; good skip 1; host not-run 4");
  CHECK_EQ(xpath("string(/*/@failures)", "out/junit.xml"), "0");
  CHECK(has(file_text("out/index.html"), "not complete"));
  run(write_farm(moody_farm()));
  CHECK(has(call_manx({"board", "list"}).output, "pc-a pc emulated free"));
}

TEST(farm, does_not_pass_an_image_that_crashed_at_its_first_boot) {
  const Scratch scratch;
  write_file("cannot-boot-once", "");
  const Outcome outcome = run(write_farm(moody_farm()));
  CHECK_EQ(outcome.status, 3);
  CHECK(has(file_text("out/junit.xml"), "the image stopped before its first test"));
  CHECK_EQ(ask_history("SELECT verdict, count FROM counts"), "pass 4");
}

TEST(farm, does_not_pass_a_test_whose_job_was_lost) {
  const Scratch scratch;
  write_file("wait", "");
  Command farm(write_farm(moody_farm() + "power_on = 'echo $PPID > job'\n"));
  wait_until([] { return fs::exists("waiting") && ask_history("SELECT count(*) FROM results") == "3"; });
  REQUIRE_EQ(kill(std::stoi(file_text("job")), SIGKILL), 0);
  fs::remove("wait");
  const Outcome outcome = farm.wait();
  CHECK_EQ(outcome.status, 3);
  CHECK(has(outcome.output, "it was run again: on pc-a, the job was lost"));
  CHECK_EQ(ask_history("SELECT verdict FROM results"), "pass; pass; pass; error");
}

TEST(farm, gives_a_unity_main_the_verdicts_that_manx_run_gives) {
  const std::string image = build_image("tests/unity_fixtures", "each_own_main", {});
  const Scratch scratch;
  const Report alone = manx_run({image});
  const Outcome outcome =
      run(write_farm(farm_build("unity", "pc", image) + farm_board("dead", "pc", "power_on = 'false'") +
                     farm_board("pc-a", "pc")));
  CHECK_EQ(outcome.status, alone.status);
  CHECK_EQ(read_report("out/runs/1/results.jsonl").counts, alone.counts);
}

TEST(farm, keeps_apart_builds_that_leave_their_images_at_one_path) {
  const Scratch scratch;
  const auto build = [](const char* name) {
    return fmt::format(
        "[[build]]\nname = '{}'\nplatform = 'pc'\ncommand = ['cp', '{}', 'image']\nimages = ['image']\n",
        name, farm_image(name, "pc"));
  };
  CHECK_EQ(run(write_farm("jobs = 1\n" + build("moody") + build("steady") + farm_board("pc-a", "pc"))).status,
           0);
  CHECK_EQ(xpath("concat(//*[@name='image of moody']/@tests, ' ', //*[@name='image of steady']/@tests)",
                 "out/junit.xml"),
           "4 7");
}

TEST(farm, runs_two_boards_in_step) {
  const Scratch scratch;
  const std::string boards = farm_board("m3-dead", "qemu-m3", "power_on = 'false'") +
                             farm_board("m3-a", "qemu-m3") + farm_board("m3-b", "qemu-m3");
  // The build of the second role has no verdict of its own.
  std::string pair = farm_pair("0x1234") + farm_build("far", "qemu-m3", farm_image("link"));
  pair.replace(pair.rfind("'link', image = 'link/"), 22, "'far', image = 'far/");
  CHECK_EQ(run(write_farm("iterations = 2\n" + boards + pair)).status, 0);
  CHECK_EQ(ask_history("SELECT verdict, attempts, board FROM results"), "pass 2 m3-a and m3-b");
  const Outcome wrong = run(write_farm(boards + farm_pair("0x4321")));
  CHECK_EQ(wrong.status, 1);
  CHECK(has(wrong.output, "caller: "));
  CHECK(has(wrong.output, "actual 4660"));
  CHECK_EQ(run(write_farm(boards + farm_pair("0x12345"))).status, 2);
}

TEST(farm, keeps_finished_results_and_leaves_no_process_when_it_is_killed) {
  const Scratch scratch;
  write_file("wait", "");
  const Words words = write_farm(
      moody_farm() +
      "[[build]]\nname = 'slow'\nplatform = 'pc'\ncommand = 'while test -e wait; do sleep 1; done & wait'\n");
  Command farm(words);
  wait_until([] { return ask_history("SELECT count(*) FROM results") == "3"; });
  CHECK(has(run(words).output, "another run is using the folder"));
  farm.signal(SIGKILL);
  farm.wait();
  wait_until([&] { return farm.processes().empty(); });
  CHECK(has(call_manx({"history", "out"}).output, "not finished; 3 passed"));
  fs::remove("wait");
  CHECK_EQ(run(words).status, 0);
  CHECK(has(file_text("out/runs/1/index.html"), "Run 1: <span class=\"amber\">cut short"));
}

TEST(farm, shows_no_earlier_pass_as_the_latest_after_a_run_that_was_killed) {
  const Scratch scratch;
  const Words words = write_farm(
      "[[build]]\nname = 'a'\nplatform = 'pc'\ncommand = 'test ! -e stall || { touch stalled; sleep 600; }'\n"
      "images = '" +
      farm_image("steady", "pc") + "'\n" + farm_board("pc-a", "pc"));
  must_run(words);
  write_file("stall", "");
  Command farm(words);
  wait_until([] { return fs::exists("stalled"); });
  farm.signal(SIGKILL);
  farm.wait();
  const std::string id = ask_history("SELECT id FROM tests WHERE name = 'steady.measures'");
  CHECK(has(file_text("out/tests/" + id + ".html"), R"(steady.measures: <span class="not-run">)"));
  CHECK(has(file_text("out/trends.html"), "the test has no verdict"));
  CHECK(has(call_manx({"history", "out", "--failing"}).output, "run, 2, is under way or was killed"));
  CHECK(has(call_manx({"history", "out", "-t", "steady.greets"}).output, "not-run in 1 run from run 2"));
}

TEST(farm, records_a_run_that_was_refused_and_loses_nothing_by_it) {
  const Scratch scratch;
  const std::string sound = "keep = 2\n" + moody_farm();
  write_file("fail", "");
  run(write_farm(sound));
  CHECK_EQ(run(write_farm("iteration = 2\n" + sound)).status, 2);
  CHECK_EQ(run(write_farm(sound) + Words{"--slrum"}).status, 2);
  CHECK_EQ(ask_history("SELECT exit_code FROM runs"), "1; 2; 2");
  CHECK(has(file_text("out/runs/2/index.html"), "did you mean &apos;iterations&apos;"));
  CHECK(has(file_text("out/index.html"), R"(Run 3: <span class="amber">could not run)"));
  CHECK(has(file_text("out/trends.html"), "the test has no verdict"));
  CHECK(has(call_manx({"history", "out", "--failing"}).output, "moody.fails_if_told"));
  run(write_farm(sound));
  CHECK(fs::exists("out/runs/1/results.jsonl"));
}

TEST(farm, gives_whole_reports_when_it_is_interrupted, "@quick") {
  const Scratch scratch;
  write_file("wait", "");
  Command farm(write_farm("publish = 'touch published'\n" + moody_farm() +
                          "power_on = 'touch on'\npower_off = 'rm -f on'\n"));
  wait_until([] { return fs::exists("waiting"); });
  farm.signal(SIGTERM);
  CHECK_EQ(farm.wait().status, 130);
  CHECK_EQ(ask_history("SELECT verdict FROM results"), "pass; pass; pass; not-run");
  CHECK_EQ(ask_history("SELECT state, note FROM boards"), "ready ");
  CHECK_EQ(xpath("string(/*/@tests)", "out/junit.xml"), "4");
  CHECK_FALSE(fs::exists("published") || fs::exists("on"));
  CHECK(farm.processes().empty());
}

TEST(farm, packages_publishes_and_prunes) {
  const Scratch scratch;
  const Words farm =
      write_farm("keep = 2\npublish = 'test ! -e offline && cp \"$1\" \"$MANX_FARM_PACKAGE.sha256\" .'\n" +
                 moody_farm());
  CHECK_EQ(run(farm).status, 0);
  const std::string checked = must_run(
      {"sh", "-c",
       "sha256sum -c run-1.tar.gz.sha256 && tar xf run-1.tar.gz && cd run-1 && sha256sum -c SHA256SUMS"});
  CHECK_EQ(squeeze(checked),
           "run-1.tar.gz: OK images/host@pc/moody: OK logs/host@pc.txt: OK consoles/pc-a.txt: OK "
           "junit.xml: OK results.jsonl: OK");
  write_file("offline", "");
  CHECK_EQ(run(farm).status, 3);
  write_file("fail", "");
  for (int night = 3; night <= 4; ++night) CHECK_EQ(run(farm).status, 1);
  CHECK_EQ(xpath("concat(/*/@failures, ' ', //error/../@name)", "out/junit.xml"), "1 publish");
  CHECK_EQ(squeeze(must_run({"ls", "out/runs"})), "1 2 3 4");
  fs::remove("offline");
  CHECK_EQ(run(farm).status, 1);
  CHECK_EQ(squeeze(must_run({"ls", "out/runs"})), "1 4 5");
  CHECK_EQ(ask_history("SELECT count(DISTINCT run) FROM results"), "5");
}

TEST(farm, hands_the_package_to_a_script_but_adds_nothing_to_other_text) {
  const Scratch scratch;
  write_file("upload.sh", "echo $# \"${2##*/}\" >> calls\n");
  fs::permissions("upload.sh", fs::perms::owner_all);
  for (const char* text : {"./upload.sh -v", "sh upload.sh -v", "./upload.sh -v \"$1\"", "sh -e upload.sh"})
    must_run(write_farm(fmt::format("publish = '{}'\n{}", text, moody_farm())));
  CHECK_EQ(file_text("calls"), "2 run-1.tar.gz\n2 run-2.tar.gz\n2 run-3.tar.gz\n0 \n");
}

TEST(farm, keeps_since_which_commit_a_build_is_broken) {
  const Scratch scratch;
  const Words farm =
      write_farm(moody_farm() + "[[build]]\nname = 'docs'\nplatform = 'pc'\ncommand = 'test ! -e typo'\n");
  const auto failing_after = [&](const std::string& commit) {
    run(farm + Words{"--property", "commit=" + commit});
    return call_manx({"history", "out", "--failing"}).output;
  };
  CHECK_EQ(failing_after("v1"), "failing: none\n");
  write_file("typo", "");
  failing_after("v2");
  const std::string failing = failing_after("v3");
  CHECK(has(failing, "the build docs for pc fails since commit v2"));
  CHECK(has(failing, "in 2 runs; it last passed at commit v1"));
  CHECK(has(failing, "fail in run 3: the build failed with status 1"));
  fs::remove("typo");
  CHECK_EQ(failing_after("v4"), "failing: none\n");
  CHECK(has(call_manx({"history", "out", "--measurement", "moody.measures"}).output, "commit v4"));
}

TEST(farm, refuses_bad_input_before_it_builds, "@quick") {
  const Scratch scratch;
  for (const char* mistake : {"limits = 'missing.toml'\n", "iteration = 3\n",
                              "[[board]]\nname = 'x'\nplatform = 'y'\nboard = 'missing.toml'\n"})
    CHECK_EQ(run(write_farm(mistake + moody_farm())).status, 2);
  CHECK_FALSE(fs::exists("host") || fs::exists("out"));
}
