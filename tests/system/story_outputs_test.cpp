// What `manx story` writes, as Chromium, LibreOffice and xmllint read it, and the example's whole cycle.
#include <fmt/format.h>

#include <algorithm>

#include "tests/support/browser.hpp"
#include "tests/support/builds.hpp"
#include "tests/support/ctest.hpp"
#include "tests/support/report.hpp"

using namespace tests;
namespace fs = std::filesystem;

namespace {

Path thermostat() { return source_folder() / "examples/thermostat"; }

std::string story(const Words& words) { return must_run(Words{runner_program(), "story"} + words); }

std::string xpath(const std::string& file, const std::string& query) {
  return squeeze(must_run({"xmllint", "--xpath", query, file}));
}

// Every text in it would mean something to some format.
constexpr const char* marked_up = "<b>\"a\" & {{b}} ]]></script>";

void write_marked_up_stories() {
  write_file("s/odd.feature",
             fmt::format("@x<b>\nFeature: =1+1\n {0}\nScenario: {0}\x1b\n Given the lamp is off\n"
                         " When {0}\n  | {0} |\n Then {0}\n  ```\n  {0}\n  ```\n",
                         marked_up));
  write_file("s/other.feature", fmt::format("Feature: {}\nScenario: s\n When x\n", marked_up));
  write_file("s/flow.dot", "digraph { label=\"<b>x</b>\"; other [image=\"other.feature\"] }");
}

}  // namespace

TEST(story_outputs, of_the_example_come_from_one_command, "@browser") {
  const Scratch scratch;
  const std::string output =
      must_run({"env", fmt::format("PATH={}:{}", (installed_prefix() / "bin").string(), getenv("PATH")),
                "cmake", "-P", thermostat() / "ci.cmake"});
  CHECK(has(output, "on qemu-m3: 4 passed, 0 failed"));
  CHECK(has(output, "on qemu-m3: 21 passed, 0 failed"));
  CHECK(has(output, "42 passed, 0 failed, 1 skipped"));
  CHECK(ctest_results("build/pc") ==
        std::map<std::string, std::string>{{"thermostat_steps_stories", "Passed"}});

  // Each result is for a case that TestLink was given.
  const std::string results = xpath("testlink-results.xml", "/results/testcase[result='p']/@external_id");
  const std::string cases = file_text("testlink-cases.xml");
  CHECK_EQ(manx::split(results, " ").size(), 21);
  for (const std::string_view result : manx::split(results, " "))
    CHECK(manx::contains(cases, fmt::format("<externalid>{}<", manx::split(result, "-\"").at(2))));

  CHECK_EQ(in_chromium("stories.html", R"js(
    const texts = selector => [...document.querySelectorAll(selector)].map(one => one.textContent);
    say(texts("p.green").length + " " + texts("h4 ~ p.amber"));
    say(texts("svg:last-of-type text").includes("set(degrees: Integer)") + " " + texts("#unused li").length);
    say([...document.links].every(link => document.querySelector(link.hash)));)js"),
           Words{"6 Its runs: 0 passed, 0 failed, 1 not run", "true 1", "true"});

  story({"run", thermostat() / "stories", "-t", "@manual", "--history", "history.db", "--answers",
         write_file("answers", "yes\n")});
  story({"dashboard", "--html", "dashboard.html"});
  CHECK_EQ(
      in_chromium("dashboard.html", R"js(
    for (const canvas of document.querySelectorAll("canvas"))
      say(Chart.getChart(canvas).data.datasets.map(set => set.label + " " + set.data).join("; "));
    const rowOf = text => [...document.querySelectorAll("tr")].find(row => row.textContent.includes(text));
    for (const text of ["read at night", "starts at its hour"])
      say([...rowOf(text).cells].slice(1).map(cell => cell.innerText.replace("\n", " ")).join("|"));)js"),
      Words{"stories 2,4; cases 4,22", "pass 4,22; fail 0,0; error 0,0; not-run 0,0",
            "known 3,6; tested 3,6; passing 3,6", "known 0,1; tested 0,1; passing 0,1",
            "known 3,6; tested 3,6; passing 3,6", "pass manual|low|2|0|1", "pass pc, qemu-m3|medium|5|1|4"});
}

TEST(story_outputs, page_of_cases_filters_and_links, "@browser") {
  const Scratch scratch;
  write_marked_up_stories();
  story({"cases", thermostat() / "stories", "s", "--html", "cases.html"});
  CHECK_EQ(in_chromium("cases.html", R"js(
    const shown = () => [...document.querySelectorAll("#cases > tbody > tr")].filter(row => row.checkVisibility());
    say(document.forms[0].count.value);
    choose("priority", "high"); say(shown().length);
    choose("priority", ""); choose("text", "@manual"); say(shown().length);
    choose("text", "19.5 clock"); say(shown().length);
    choose("text", "");
    [...document.querySelectorAll("h3")].find(h => h.textContent === "Daily schedule")
        .nextElementSibling.querySelector("a").click();
    await new Promise(done => addEventListener("hashchange", done));
    say(shown().length);
    shown()[0].querySelector("summary").click();
    say(shown()[0].querySelectorAll("details[open] .steps > li").length);
    say([...document.links].every(link => link.hash.includes("=") || document.getElementById(link.hash.slice(1))));
    say([...document.querySelectorAll("b")].every(b => /^(Given|When|Then|And) $/.test(b.textContent)));
    say(document.querySelectorAll("svg").length + " " + document.querySelectorAll("[src], image").length);)js"),
           Words{"24 of 24 cases", "4", "1", "12", "16", "13", "true", "true", "2 0"});
}

TEST(story_outputs, pages_tell_the_truth_on_any_screen_and_on_paper, "@browser") {
  const std::string image = build_image("tests/story_fixtures", "lamp_steps", {});
  const Scratch scratch;
  const std::string long_word(150, 'w');
  std::string flow = "digraph { first -> second [label=\"then <this>\"]; second -> third";
  write_file("s/first.feature",
             "Feature: First\nScenario: sound\n When I brighten the lamp\n"
             " | by_steps | size |\n | 1 | 1 |\n | 1 | 1 |\n Then the level of the lamp is 9\n");
  write_file("s/second.feature",
             "Feature: Second\nScenario: wrong\n Given the lamp is off\n Then the level of the lamp is 1\n");
  write_file("s/third.feature", "Feature: Third\nScenario: unreached\n Given the lamp is off\n");
  for (int number = 0; number < 12; ++number) {
    write_file(
        fmt::format("s/link{}.feature", number),
        fmt::format("Feature: A story with a long name {}\nScenario: s\n Given the lamp is off\n", number));
    flow += fmt::format(" -> link{}", number);
  }
  write_file("s/e.dot", flow + " }");
  std::string header;
  std::string rows;
  for (int column = 0; column < 9; ++column) header += fmt::format("| column{} ", column);
  for (int row = 0; row < 60; ++row)
    rows += fmt::format("| {0} | b | c | d | e | f | g | h | last{0} |\n", row);
  write_file("s/wide.feature",
             fmt::format("@low @{0}\nFeature: Wide\n {0}\nScenario Outline: row\n Given the lamp is off\n"
                         "Examples:\n{1}|\n{2}Scenario: {0}\n When I dim the {0}\n",
                         long_word, header, rows));
  for (int number = 0; number < 3; ++number) {
    CHECK_EQ(call_manx({"story", "run", "s", "--image", image, "--history", "h.db", "--iteration",
                        fmt::format("a sprint with a long name {}", number)})
                 .status,
             1);
  }
  story({"cases", "s", "--html", "cases.html"});
  story({"docs", "s", "--history", "h.db", "--html", "stories.html"});
  story({"dashboard", "h.db", "--html", "dashboard.html"});
  Browser browser;

  browser.open("stories.html");
  CHECK(browser.is_on_first_screen("#verdict.red, .failures a"));
  CHECK_EQ(browser.run(R"js(
    const verdictOf = name => [...document.querySelectorAll("h4")].find(h => h.textContent.endsWith(name)).nextElementSibling;
    say(["sound", "wrong", "unreached"].map(name => verdictOf(name).className));
    say([...document.querySelectorAll(".failures a")].map(link => link.textContent));
    say([...document.querySelectorAll(".edge text")].map(text => text.textContent));)js"),
           Words{"green,red,amber", "Second: wrong,Wide: " + std::string(124, 'w') + "...", "then <this>"});
  CHECK_EQ(browser.layout_faults(), "");
  CHECK(has(browser.printed(), "h last59"));

  browser.open("dashboard.html");
  for (const int width : {390, 1280}) {
    browser.resize(width);
    CHECK(browser.is_on_first_screen("h1.red, .failures li"));
  }
  const std::string id = browser.value("document.querySelector('.failures a').textContent");
  browser.run(
      R"js(document.querySelector(".failures a").click(); await new Promise(done => setTimeout(done, 50));)js");
  CHECK_EQ(
      browser.value("document.querySelector(':target pre').getBoundingClientRect().bottom < innerHeight"),
      "true");
  CHECK(has(squeeze(browser.value("document.querySelector(':target').textContent")), "step 4 of 17: "));
  CHECK(has(browser.value("document.querySelector(':target').textContent"),
            "fail in a sprint with a long name 1"));
  CHECK_EQ(
      browser.run(
          R"js(choose("text", "not-run pc"); say(document.forms[0].count.value); choose("text", "");)js"),
      Words{"1 of 62 cases: \"not-run pc\""});
  CHECK_EQ(browser.layout_faults(), "");
  const std::string printed = browser.printed();
  CHECK(has(printed, "Relationships Operations") && has(printed, "Iteration a sprint with a long name 0"));
  CHECK_EQ(browser.run(R"js(
    const table = document.querySelector("#figures");
    for (const cell of table.querySelectorAll("td.number")) cell.textContent = "1234 (+567)";
    say(table.scrollWidth - table.clientWidth);)js"),
           Words{"0"});

  browser.open("cases.html");
  const std::string state =
      "document.forms[0].priority.value + document.querySelectorAll('#cases > tbody > "
      "tr:not([hidden])').length";
  browser.run(R"js(choose("priority", "medium");)js");
  browser.open("stories.html");
  browser.back();
  CHECK_EQ(browser.value(state), "medium1");
  // The step has the number that its failure gave it.
  CHECK(has(browser.printed(), "4. Then the level of the lamp is 1"));
  CHECK_EQ(browser.value("document.querySelector('#cases > tbody > tr:not([hidden])').id"), id);
  browser.run(R"js(choose("priority", "");)js");
  CHECK_EQ(browser.layout_faults(), "");
}

TEST(story_outputs, workbook_opens_in_libreoffice, "@office") {
  const Scratch scratch;
  write_marked_up_stories();
  write_file("s/zlong.feature", "Feature: Long\nScenario: s\n When " + std::string(40'000, 'w') + "end\n");
  write_file("s/codes.feature", "Feature: <r><t>a</t></r>\nScenario: _x0041_x0042_\n");
  story({"cases", thermostat() / "stories/iteration-2/display.feature", "s", "--xlsx", "cases.xlsx"});
  must_run({"env", "HOME=" + scratch.path().string(), "XDG_CONFIG_HOME=", "soffice", "--headless",
            "--convert-to", "csv", "cases.xlsx"});
  const std::string sheet = file_text("cases.csv");
  CHECK(sheet.starts_with("Test ID,Objective,Preconditions,Steps,Checks,Priority,Story,Tags\n"));
  CHECK(
      has(sheet,
          ",Display: it can be read at night,Given the room is dark,1. When I touch the display,1. Then the "
          "digits can be read from two metres away,low,Display,@could @manual\n"));
  CHECK(has(sheet, ",medium,=1+1,@x<b>\n"));
  CHECK(has(sheet, ": _x0041_x0042_,,,,medium,<r><t>a</t></r> ,"));
  CHECK(has(must_run({"unzip", "-p", "cases.xlsx", "xl/sharedStrings.xml"}), "_x005F_x0041_x005F_x0042_"));
  CHECK_GE(std::ranges::count(sheet, 'w'), 40'000);
  CHECK(manx::contains(sheet, "wend"));
}

TEST(story_outputs, documentation_becomes_pdf_and_odt, "@office") {
  const Scratch scratch;
  write_marked_up_stories();
  story({"docs", thermostat() / "stories", "s", "--pdf", "d.pdf", "--odt", "d.odt"});
  const std::string text = squeeze(must_run({"pdftotext", "d.pdf", "-"}));
  CHECK(has(text, "As a resident, I want to choose a temperature"));
  CHECK(has(text, std::string("When ") + marked_up));
  CHECK_EQ(must_run({"unzip", "-p", "d.odt", "mimetype"}), "application/vnd.oasis.opendocument.text");
  CHECK(has(must_run({"unzip", "-p", "d.odt", "Pictures/*.svg"}), "advance(hours: Integer)"));

  const Outcome without =
      run({"env", "PATH=/nowhere", runner_program(), "story", "docs", "s", "--pdf", "none.pdf"});
  CHECK_EQ(without.status, 3);
  CHECK(has(without.output, "install LibreOffice"));
  CHECK_FALSE(fs::exists("none.pdf"));
}

TEST(story_outputs, leave_nothing_behind_when_interrupted) {
  const Scratch scratch;
  write_marked_up_stories();
  fs::permissions(write_file("bin/soffice", "#!/bin/sh\nkill -INT $PPID\nexec /bin/sleep 100\n"),
                  fs::perms::owner_all);
  fs::create_directory("out");
  CHECK_EQ(
      run({"env", "PATH=bin", "TMPDIR=out", runner_program(), "story", "docs", "s", "--pdf", "out/d.pdf"})
          .status,
      130);
  CHECK(fs::is_empty("out"));
}

TEST(story_outputs, testlink_cases_use_only_elements_that_testlink_writes, "@quick") {
  std::string samples;
  for (const auto& entry : fs::recursive_directory_iterator(shared_data("testlink"))) {
    if (entry.path().extension() == ".xml") samples += file_text(entry.path());
  }
  const Scratch scratch;
  story({"cases", thermostat() / "stories", "--testlink", "cases.xml"});
  const std::string cases = file_text("cases.xml");
  for (const std::string_view tag : manx::split(cases, "<")) {
    const std::string name(manx::word_at(tag, 0));
    if (!name.empty() && !manx::contains(samples, '<' + name)) CHECK_EQ(name, "a known element");
  }
  CHECK_EQ(xpath("cases.xml", "count(/testsuite/testsuite/testcase[importance=3][execution_type=2])"), "4");
  CHECK_EQ(xpath("cases.xml", "count(//testcase[string-length(@name) > 100])"), "0");
}

TEST(story_outputs, xml_keeps_text_as_text_and_the_model_whole, "@quick") {
  const Scratch scratch;
  write_marked_up_stories();
  story({"cases", "s", "--testlink", "cases.xml"});
  CHECK(has(xpath("cases.xml", "string(//expectedresults)"), "<p>Then &lt;b&gt;"));
  CHECK(has(story({"docs", thermostat() / "stories", "s", "--xmi", "m.xmi", "--uml", "m.svg"}),
            "s/other.feature:3: not used: When x\n7 concepts, 5 attributes, 1 relationship, 6 operations; 4 "
            "sentences"));
  const std::string id = "@*[name()='xmi:id']";
  CHECK_EQ(xpath("m.xmi", "count(//*[@*='uml:Class'])"), "7");
  CHECK_EQ(xpath("m.xmi", "count(//@type[not(. = //" + id + ")])"), "0");
  CHECK_EQ(xpath("m.xmi", "string(//*[" + id + " = //ownedEnd[upperValue/@value='*']/@type]/@name)"),
           "program");
  CHECK_EQ(xpath("m.xmi", "string(//*[" + id + " = //*[@name='cool']/ownedParameter/@type]/@name)"), "Real");
  CHECK_EQ(xpath("m.svg", "count(//*[name()='text'][.='state: {off, on}'])"), "1");
}
