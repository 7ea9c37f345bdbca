// What results record for an auditor, and the trace from requirements to tests.
#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "tests/support/browser.hpp"
#include "tests/support/builds.hpp"
#include "tests/support/farms.hpp"
#include "tests/support/made_results.hpp"
#include "tests/support/stored_results.hpp"

using namespace tests;

namespace {

Outcome trace(const std::vector<MadeResult>& results, const std::string& csv, const Words& more = {}) {
  return call_manx(
      Words{"report", write_results("r.jsonl", results), "--requirements", write_file("needs.csv", csv)} +
      more);
}

nlohmann::json start_event(const std::string& path) {
  const std::string text = file_text(path);
  return nlohmann::json::parse(text.substr(0, text.find('\n')));
}

Outcome trace_of(const Words& results, const std::string& csv) {
  return call_manx(Words{"report", "--requirements", write_file("needs.csv", csv)} + results);
}

void check_not_verified(const Outcome& outcome, const std::string& reason) {
  CHECK_EQ(outcome.status, 1);
  CHECK(has(outcome.output, "is not verified: " + reason));
}

std::string replaced(std::string text, const std::string& part, const std::string& other) {
  return text.replace(text.find(part), part.size(), other);
}

}  // namespace

TEST(provenance, reaches_every_report_and_survives_a_merge) {
  const std::string pc = fixture("plans");
  const std::string m3 = fixture("plans", {"qemu-m3"});
  const Scratch scratch;
  CHECK_EQ(call_manx({"run", pc, m3, "-t", "led.last", "--json", "r.jsonl", "--junit", "run.xml"}).status, 0);
  call_manx({"report", "r.jsonl", "--json", "m.jsonl", "--junit", "r.xml", "--html", "r.html"});
  const nlohmann::json start = start_event("m.jsonl");
  const std::string sum = must_run({"sha256sum", m3}).substr(0, 64);
  const std::string qemu = must_run({"qemu-system-arm", "--version"});
  const nlohmann::json& image = start.at("images").at(1);
  CHECK_EQ(image.value("sha256", ""), sum);
  CHECK(has(image.value("compiler", ""), squeeze(must_run({"arm-none-eabi-gcc", "-dumpversion"}))));
  CHECK(has(image.value("emulator", ""), qemu.substr(0, qemu.find('\n')) + ": qemu-system-arm -"));
  CHECK_FALSE(start.at("images").at(0).contains("emulator"));
  CHECK(has(call_manx({"--version"}).output, start.value("manx_version", "none")));
  CHECK(has(file_text("m.jsonl"), R"("failures":[],"tags":["slow","late"])"));
  for (const char* file : {"run.xml", "r.xml"}) {
    CHECK_EQ(xpath("string(//testsuite[2]//property[@name='sha256']/@value)", file), sum);
    CHECK_EQ(xpath("string(//testcase/system-out)", file), "tags: @slow @late");
  }
  CHECK(has(file_text("r.html"), sum) && has(file_text("r.html"), "@slow @late"));

  std::string other = file_text("r.jsonl");
  other.replace(other.find(sum), 8, "00000000");
  const Outcome mixed = call_manx({"report", "r.jsonl", write_file("o.jsonl", other), "--html", "r.html",
                                   "--requirements", write_file("needs.csv", "ID\nlate\n")});
  check_not_verified(mixed, "its tests passed, but the results of " + m3 + " come from more than one build");
  CHECK(has(file_text("r.html"), sum + " | 00000000"));
}

TEST(provenance, names_the_physical_board_of_a_failure) {
  const Scratch scratch;
  std::string text = file_text(write_results("r.jsonl", {{"a.b", "pico", "fail", {}, "CHECK(x)"}}));
  text.insert(text.find(R"("seconds")"), R"("physical_board":"bench-3",)");
  const Outcome outcome = call_manx(
      {"report", write_file("r.jsonl", text), "--junit", "r.xml", "--html", "r.html", "--json", "m.jsonl"});
  for (const std::string& report : {outcome.output, file_text("r.xml"), file_text("r.html")})
    CHECK(has(report, "the board bench-3"));
  CHECK(has(file_text("m.jsonl"), R"("physical_board":"bench-3")"));
}

TEST_WITH(trace, needs_a_pass_on_each_platform, (const char*, verdict), (const char*, why),
          (const char*, status), (int, code)) {
  const Scratch scratch;
  const Outcome outcome =
      trace({{"a.b", "pc", "pass", {"REQ-1", "slow"}}, {"a.b", "rig", verdict, {"req-1"}, why}},
            "ID,Text\nREQ\u20131,Lights\n", {"--junit", "r.xml"});
  CHECK(has(squeeze(outcome.output), fmt::format("REQ\u20131 {} a.b pass {}", status, verdict)));
  CHECK_EQ(outcome.status, code);
  CHECK_EQ(xpath("boolean(//failure|//error)"), code == 0 ? "false" : "true");
}
CASE(trace, needs_a_pass_on_each_platform, "pass", "", "verified", 0);
CASE(trace, needs_a_pass_on_each_platform, "skip", "on=", "verified on some", 0);
CASE(trace, needs_a_pass_on_each_platform, "skip", "no sensor", "incomplete", 1);
CASE(trace, needs_a_pass_on_each_platform, "not-run", "", "incomplete", 1);
CASE(trace, needs_a_pass_on_each_platform, "error", "", "incomplete", 1);
CASE(trace, needs_a_pass_on_each_platform, "fail", "", "failed", 1);
CASE(trace, needs_a_pass_on_each_platform, "flaky", "", "failed", 1);
CASE(trace, needs_a_pass_on_each_platform, "timeout", "", "failed", 1);

TEST(trace, fails_for_a_requirement_with_no_test_and_a_tag_with_no_requirement) {
  const Scratch scratch;
  const MadeResult good{"a.b", "pc", "pass", {"REQ-1", "slow", "m3", "I2C", "cortex-m3"}};
  const Outcome fine = trace({good}, "ID\nREQ-1\n");
  CHECK_EQ(fine.status, 0);
  CHECK(has(fine.output, "not taken for requirements: @I2C @cortex-m3 @m3 @slow"));
  CHECK_EQ(trace({{"a.b", "pc", "pass", {"UC01_2.2"}}}, "ID\nUC01 2.2\n").status, 0);
  const Outcome untested = trace({good}, "ID\nREQ-1\nREQ-2\n");
  CHECK_EQ(untested.status, 1);
  CHECK(has(untested.output, "needs.csv:3: error: REQ-2 is not verified: no test has the tag @REQ-2"));
  for (const std::string tag : {"REQ-7", "REQ1", "RQE-1", "SRS-4", "sw_req_4", "SRS4", "SRS-LOGIN", "4.2"}) {
    const Outcome stray = trace({good, {"a.c", "pc", "pass", {tag}}}, "ID\nREQ-1\n");
    CHECK_EQ(stray.status, 1);
    CHECK(has(stray.output, "made_test.c:1: error: the tag @" + tag + " of a.c names no requirement"));
  }
  const std::vector<MadeResult> tickets{good, {"a.c", "pc", "pass", {"BUG-7"}}};
  CHECK_EQ(trace(tickets, "ID\nREQ-1\n", {"--ignore-tag", "@bug-*"}).status, 0);
  CHECK_EQ(trace(tickets, "ID\nREQ-1\n", {"--ignore-tag", "BUG-8"}).status, 1);
  const Outcome nowhere = trace({good, {"a.c", "pc", "skip", {"REQ-1"}, "on="}}, "ID\nREQ-1\n");
  CHECK_EQ(nowhere.status, 1);
  CHECK(has(nowhere.output, "a.c is meant for a board that has no results"));
}

TEST(trace, is_not_satisfied_by_a_part_of_the_results) {
  const std::string image = fixture("plans");
  const Scratch scratch;
  const Words report{"report", "--requirements", write_file("needs.csv", "ID\nslow\n"), "a.jsonl"};
  call_manx({"run", image, "-t", "led.last", "--json", "a.jsonl"});
  const Outcome part = call_manx(report);
  CHECK_EQ(part.status, 1);
  CHECK(has(part.output, "led.blinks on pc: not-run: it was not selected"));
  call_manx({"run", image, "-t", "led.blinks", "--json", "b.jsonl"});
  CHECK_EQ(call_manx(report + Words{"b.jsonl"}).status, 0);
  const std::string whole = file_text("b.jsonl");
  const Outcome cut =
      call_manx(report + Words{write_file("b.jsonl", whole.substr(0, whole.rfind("{\"event")))});
  CHECK_EQ(cut.status, 3);
  CHECK(has(cut.output, "0 of 1 requirement verified, 1 incomplete"));
}

TEST(trace, counts_a_row_with_no_id) {
  const Scratch scratch;
  const Outcome outcome = trace({{"a.b", "pc", "pass", {"R-1"}}}, "Section,ID,Text\nLamp,,\n,R-1,On\n,,Off\n",
                                {"--csv", "t.csv", "--html", "t.html"});
  check_not_verified(outcome, "its row has no ID");
  CHECK(has(file_text("t.html"), R"(<h1 class="fail">1 of 2 requirements verified, 1 with no ID<)"));
  CHECK(has(file_text("t.html"), R"(<a href="#line4">line 4</a>)"));
  CHECK(has(file_text("t.csv"), R"("","Off","no ID")"));
}

TEST(trace, needs_results_of_one_known_build_and_one_commit) {
  const Scratch scratch;
  const std::string csv = "ID\nR-1\n";
  const auto stored = [](const char* board, const std::string& commit) {
    const std::string text = file_text(write_results("r.jsonl", {{"a.b", board, "pass", {"R-1"}}}));
    return write_file(board + commit,
                      replaced(text, R"("properties":{)", R"("properties":{"commit":")" + commit + '"'));
  };
  CHECK_EQ(trace_of({stored("pc", "1"), stored("rig", "1")}, csv).status, 0);
  CHECK_EQ(call_manx({"report", "pc1", stored("rig", "2"), "--json", "m.jsonl"}).status, 0);
  check_not_verified(trace_of({"m.jsonl"}, csv),
                     "its tests passed, but the results come from more than one commit");
  write_file("old", replaced(file_text("pc1"), "sha256", "nothing"));
  check_not_verified(trace_of({"old"}, csv),
                     "its tests passed, but the results of build/pc do not say which");
  check_not_verified(trace_of({"old", "pc1"}, csv),
                     "its tests passed, but the results of build/pc come from more");
}

TEST(trace, doubts_the_passes_of_a_program_that_went_wrong_outside_its_tests) {
  const std::string image = build_image("tests/unity_fixtures", "each_winding_main", {});
  const Scratch scratch;
  call_manx({"run", image, "--json", "a.jsonl"});
  check_not_verified(
      trace_of({"a.jsonl"}, "ID,Tests\nR-1,winding_main.test_last\n"),
      "its tests passed, but " + image + " went wrong outside its tests: fail in winding_main.main");

  const std::string crashed = file_text(write_results(
      "r.jsonl",
      {{"(exit)", "rig", "fault"}, {"a.b", "pc", "pass", {"R-1"}}, {"a.c", "rig", "pass", {"R-2"}}}));
  write_file("r.jsonl", replaced(replaced(crashed, R"("suite":"made")", R"("suite":"")"),
                                 R"("planned":2,"selected":2)", R"("planned":1,"selected":1)"));
  const Outcome outcome = trace_of({"r.jsonl"}, "ID\nR-1\nR-2\n");
  check_not_verified(outcome,
                     "its tests passed, but build/rig went wrong outside its tests: fault in (exit)");
  CHECK(has(squeeze(outcome.output), "R-1 verified on some"));
}

TEST(trace, takes_the_tests_that_a_requirement_names) {
  const Scratch scratch;
  const std::vector<MadeResult> results{{"Meter.Adds", "pc"},
                                        {"Meter.AddsMore", "pc", "fail", {}, "CHECK(x)"},
                                        {"Small/Sizes.Fits/0", "pc"},
                                        {"led.set(3, 8)", "pc"},
                                        {"queue.pops<char*>", "pc", "pass", {"R-2"}}};
  const Outcome outcome = trace(results, R"csv(ID,Tests
R-1,Meter.Adds */Sizes.*
R-2,"led.set(3, 8); led.set"
R-3,queue.pops
R-4,Meter.*
R-5,Meter.Adds Meter.Ads
)csv");
  CHECK(has(squeeze(outcome.output),
            "R-1 verified Meter.Adds pass Small/Sizes.Fits/0 pass "
            "R-2 verified led.set(3, 8) pass queue.pops<char*> pass R-3 verified queue.pops<char*> pass "
            "R-4 failed Meter.AddsMore fail Meter.Adds pass R-5 incomplete Meter.Adds pass"));
  check_not_verified(outcome, "no test matches 'Meter.Ads'; the nearest is Meter.Adds");
}

TEST(trace, knows_the_tests_rows_and_scenarios_that_were_left_out) {
  const std::string image = fixture("plans");
  const Scratch scratch;
  std::string list =
      "led.first\nscenario \"dusk\" @R-1\nlamp.press\nend\nscenario \"dawn\" @R-1\nlamp.press\nend\n";
  // So many that their names do not all fit into the start event.
  for (int row = 0; row != 5000; ++row) list += fmt::format("echo.row {} {}\n", std::string(200, 'w'), row);
  list += "echo.row last 1\necho.row last 2\n";
  const Words run{"run", image, "--list", write_file("all.tests", list), "--json"};
  call_manx(run + Words{"a.jsonl", "-t", "dusk", "-t", "led.first", "-t", "echo.row(\"last\", 1)"});
  CHECK(has(file_text("a.jsonl"), R"({"event":"left_out")"));
  const std::string csv = "ID,Tests\nR-1,\nR-2,echo.row(?last*)\n";
  const Outcome part = trace_of({"a.jsonl", "--html", "t.html"}, csv + "R-3,led.first led.blinks\n");
  for (const char* test : {"dawn", "echo.row(\"last\", 2)", "led.blinks"})
    check_not_verified(part, fmt::format("{} on pc: not-run: it was not selected", test));
  CHECK_FALSE(manx::contains(file_text("t.html"), "with no requirement went wrong"));
  call_manx(run + Words{"b.jsonl", "-t", "dawn", "-t", "echo.row(\"last\", 2)"});
  CHECK_EQ(trace_of({"a.jsonl", "b.jsonl"}, csv).status, 0);
}

TEST(trace, knows_the_tests_that_a_library_filtered_out) {
  const std::string pump = build_image("tests/adapter_fixtures", "cpputest_filter", {"pc", "-O0"});
  const std::string endings = build_image("tests/adapter_fixtures", "googletest_endings", {"pc", "-O0"});
  const Scratch scratch;
  for (const Words& options : {Words{}, Words{"--isolate"}}) {
    CHECK_EQ(call_manx(Words{"run", pump, "--json", "a.jsonl"} + options).status, 0);
    check_not_verified(trace_of({"a.jsonl"}, "ID,Tests\nR-1,Pump.*\n"),
                       "Pump.Stops on pc: skip: main's filter");
  }
  CHECK_EQ(trace_of({"a.jsonl"}, "ID,Tests\nR-1,Pump.Starts\n").status, 0);
  for (const Words& variables :
       {Words{"GTEST_FILTER=*/0"}, Words{"GTEST_TOTAL_SHARDS=2", "GTEST_SHARD_INDEX=0"}}) {
    must_run(Words{"env"} + variables +
             Words{runner_program(), "run", endings, "-t", "All/*", "--json", "a.jsonl"});
    const Outcome outcome = trace_of({"a.jsonl"}, "ID,Tests\nR-1,All/*\n");
    check_not_verified(outcome, "All/");
    CHECK(has(outcome.output, "skip: GoogleTest's filter or sharding leaves it out"));
  }
}

TEST(trace, needs_shards_of_one_selection) {
  const std::string image = fixture("plans");
  const Scratch scratch;
  const auto shard = [&](const std::string& number, const std::string& list) {
    call_manx(
        {"run", image, "--list", write_file("l.tests", list), "--shard", number + "/2", "--json", number});
    return number;
  };
  const std::string csv = "ID,Tests\nR-1,echo.row\n";
  const std::string rows = "echo.row a 1\necho.row b 2\n";
  CHECK_EQ(trace_of({shard("1", rows), shard("2", rows)}, csv).status, 0);
  // Neither has the second row, and each takes it for the other's.
  const Outcome outcome = trace_of({"1", shard("2", "echo.row b 2\nled.first\n")}, csv);
  CHECK_EQ(outcome.status, 3);
  CHECK(has(outcome.output, "shard 2/2 is missing") && has(outcome.output, "1 incomplete"));
}

TEST(trace, refuses_a_list_of_tests_that_spills_into_the_next_column) {
  const Scratch scratch;
  const Outcome outcome = trace({{"a.b", "pc"}}, "ID,Tests,Owner\nR-1,a.b,a.gone,\n");
  CHECK_EQ(outcome.status, 2);
  CHECK(has(outcome.output, "needs.csv:2: error: this row has more cells than the header"));
  CHECK_EQ(trace({{"a.b", "pc"}}, "ID,Tests\nR-1,a.b,\n").status, 0);
}

TEST(trace, has_a_row_in_its_table_for_a_failure_with_no_requirement) {
  const Scratch scratch;
  const std::vector<MadeResult> results{
      {"a.b", "pc", "pass", {"R-1"}}, {"a.c", "pc", "fault"}, {"a.d", "pc"}};
  CHECK_EQ(trace(results, "ID\nR-1\n", {"--csv", "t.csv"}).status, 1);
  CHECK(has(file_text("t.csv"), R"("error","a test with no requirement went wrong","a.c")"));
  CHECK_FALSE(manx::contains(file_text("t.csv"), "a.d"));
}

TEST(trace, knows_the_stories_that_were_left_out) {
  const std::string image = build_image("tests/story_fixtures", "lamp_steps", {});
  const Scratch scratch;
  write_file("l.feature", R"(@R-1
Feature: L
@high
Scenario: coded
  Then the level of the lamp is 7
@manual
Scenario: seen
  Then it glows
)");
  const Words run{"story", "run", "l.feature", "--image", image, "--json"};
  CHECK_EQ(call_manx(run + Words{"a.jsonl", "--priority", "high"}).status, 0);
  check_not_verified(trace_of({"a.jsonl"}, "ID\nR-1\n"), "L: seen on pc: not-run");
  call_manx(run + Words{"b.jsonl", "--tags", "@manual", "--answers", write_file("answers", "yes\n")});
  CHECK_EQ(trace_of({"a.jsonl", "b.jsonl"}, "ID\nR-1\n").status, 0);
}

TEST(trace, knows_what_a_farm_left_out_or_could_not_build) {
  const std::string image = fixture("plans");
  const Scratch scratch;
  const std::string farm =
      farm_build("host", "pc", image, "tests = ['led.first']\n") + farm_board("pc-a", "pc");
  run(write_farm(farm + "[[build]]\nname = 'other'\nplatform = 'pc'\ncommand = 'false'\n"));
  const Outcome outcome = trace_of({"out/runs/1/results.jsonl"}, "ID,Tests\nR-1,led.first\nR-2,led.*\n");
  check_not_verified(outcome, "its tests passed, but the results are not complete");
  check_not_verified(outcome, "led.blinks on pc: not-run: it was not selected");
}

TEST(pages, show_the_history_of_a_test_that_went_wrong) {
  const Scratch scratch;
  const Words outputs{"--history", "h.db", "--html", "t.html"};
  const auto results = [](const char* first, const char* second) {
    return std::vector<MadeResult>{{"a.b", "pc", first, {"R-1"}, "CHECK(x)"}, {"a.c", "pc", second}};
  };
  const auto page_of_run = [&](const char* first, const char* second) {
    call_manx(Words{"report", write_results("r.jsonl", results(first, second))} + outputs);
    return file_text("t.html");
  };
  CHECK_FALSE(manx::contains(page_of_run("pass", "pass"), "<h4>History"));
  CHECK(has(page_of_run("fail", "fail"), "CHECK(x) \u00b7 new in this run"));
  const std::string page = page_of_run("fail", "pass");
  CHECK(has(page, "CHECK(x) \u00b7 since run 2 ("));
  CHECK(has(page, "it last passed at run 1 (") && has(page, "fail in 2 runs from run 2 ("));
  CHECK(has(page, "<summary>history</summary>") && has(page, "pass in 1 run from run 3 ("));
  trace(results("fail", "pass"), "ID\nR-1\n", outputs);
  CHECK(has(file_text("t.html"), "CHECK(x) <small>since run 2 ("));
  CHECK(has(file_text("t.html"), "fail in 3 runs from run 2 ("));
}

TEST(trace, never_leaves_an_older_table_or_overwrites_the_requirements) {
  const Scratch scratch;
  const std::vector<MadeResult> results{{"a.b", "pc", "pass", {"R-1"}}};
  const Words outputs{"--csv", "t.csv", "--html", "t.html"};
  trace(results, "ID,Text\nR-1,On\n", outputs);
  CHECK(has(file_text("t.csv"), R"("R-1","On","verified","","a.b","pass")"));
  CHECK_EQ(trace(results, "R-1,On\n", outputs).status, 2);
  for (const char* file : {"t.csv", "t.html"})
    CHECK(has(file_text(file), "no row is a header") && !manx::contains(file_text(file), "verified"));
  CHECK_EQ(call_manx({"report", "r.jsonl", "--csv", "needs.csv"}).status, 2);
  CHECK_EQ(file_text("needs.csv"), "R-1,On\n");
}

TEST(trace, goes_through_a_spreadsheet_both_ways, "@office") {
  const Scratch scratch;
  const auto convert = [&](const std::string& from, const std::string& separator) {
    must_run({"soffice", "-env:UserInstallation=file://" + (scratch.path() / "profile").string(),
              "--headless", "--infilter=CSV:44,34,76", "--convert-to",
              "csv:Text - txt - csv (StarCalc):" + separator + ",34,76", "--outdir", "saved", from});
    return file_text("saved/" + from);
  };
  const std::string saved = convert(
      write_file("sheet.csv", "Lamp\n\nOwner,ID,Text\nAl,R-1,\"Grün; \"\"on\"\"\nand off\"\nAl,R-2,-1+1\n"),
      "59");
  CHECK(has(saved, "ID") && has(saved, ";"));
  CHECK_EQ(trace({{"=1+1", "pc", "pass", {"R-1", "R-2"}}}, saved, {"--csv", "t.csv"}).status, 0);
  const std::string table = convert("t.csv", "124");
  CHECK(has(table, "Grün; \"\"on\"\"\nand off") && has(table, "-1+1") && has(table, "=1+1"));
}

TEST(trace, has_a_page_that_leads_with_its_faults_and_prints_whole, "@browser") {
  const Scratch scratch;
  std::string csv = "ID,Text\nREQ-0,<b>" + std::string(300, 'w') + '\n';
  std::vector<MadeResult> results{{"other.broken", "pc", "fail", {"REQ-999"}, "CHECK(other)"}};
  for (int row = 1; row <= 150; ++row) {
    csv += fmt::format("REQ-{0},The lamp does thing {0}\n", row);
    for (const char* board : {"pc", "qemu-m0", "qemu-m3"}) {
      const bool fails = row == 140 && board == std::string("qemu-m0");
      results.push_back({fmt::format("lamp.t{}", row),
                         board,
                         fails ? "fail" : "pass",
                         {fmt::format("REQ-{}", row)},
                         fails ? "CHECK(lit)" : ""});
    }
  }
  trace({{"lamp.t7", "pc", "timeout"}}, csv, {"--history", "h.db"});
  CHECK_EQ(trace(results, csv, {"--html", "t.html", "--history", "h.db"}).status, 1);
  Browser browser;
  browser.open("t.html");
  CHECK_EQ(browser.value("document.querySelector('h1').textContent"),
           "149 of 151 requirements verified, 1 failed, 1 with no test; 1 tag names no requirement");
  CHECK_EQ(
      browser.value(
          "document.querySelectorAll('.failures li').length + ' ' + document.querySelectorAll('b').length"),
      "4 0");
  CHECK(browser.is_on_first_screen(".failures li"));
  CHECK_EQ(browser.layout_faults(), "");
  const Words sheets = browser.printed_sheets();
  REQUIRE_GT(sheets.size(), 3);
  CHECK(has(sheets[2], "Requirement and tests pc qemu-m0 qemu-m3"));
  CHECK(has(browser.printed(), "lamp.t150 @REQ-150 pass pass pass"));
  CHECK_EQ(browser.run(R"js(
    const shown = () => [...document.querySelector("table").querySelectorAll("tbody tr")].filter(row => row.checkVisibility());
    choose("show", "unverified"); say(shown().length);
    choose("show", ""); choose("text", "timeout"); say(`${shown().length} ${/timeout in 1 run/.test(document.body.textContent)}`);
    choose("text", "@req-14"); say(shown().length);
    document.querySelector(".failures a").click();
    for (let frame = 0; frame < 5; ++frame) await nextFrame();
    const target = document.querySelector(":target"), {top} = target.getBoundingClientRect();
    say(`${target.querySelector("strong").textContent} ${top >= 0 && top < innerHeight} ${shown().length}`);)js"),
           Words{"3", "0 true", "2", "REQ-140 true 301"});
}
