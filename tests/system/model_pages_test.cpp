// The pages of `manx model` in Chromium, with large and awkward models.
#include <fmt/format.h>

#include "tests/support/browser.hpp"
#include "tests/support/builds.hpp"
#include "tests/support/report.hpp"

using namespace tests;

namespace {

const std::string long_word(150, 'w');
const std::string markup = "<img src=x onerror=alert(1)>";

Outcome model_tool(const Words& words) { return call_manx(Words{"model"} + words); }

// A chain of 25 states with 14 stimuli and 12 variables. The rows of the last state are missing.
std::string awkward_specification() {
  std::string text = fmt::format("specification: wide\nrequirement R1: {} {}\nderived unused\nresponse {}\n",
                                 markup, long_word, long_word);
  for (int key = 0; key < 14; ++key) text += fmt::format("stimulus key{} [R1]: {}\n", key, markup);
  for (int variable = 0; variable < 12; ++variable)
    text += fmt::format("variable setting{}: on off final\n", variable);
  text += "deleted help [R1]: about / null; ok / null\nstate empty: setting11=final\n";
  std::string sequence;
  for (int state = 0; state < 24; ++state, sequence += "key0 ")
    text += fmt::format("{0}key0 | null | new | R1\n{0}key1 | {1} | empty | R1\n{0}* | illegal | | R1\n",
                        sequence, state == 3 ? long_word : "null");
  return text;
}

std::string awkward_usage_model(int states) {
  std::string text = fmt::format("model wide [Enter] \"{}\" [S0] \"{}\" [S0]\n", markup, long_word);
  for (int state = 0; state < states; ++state)
    text += fmt::format("[S{}] \"on\" [S{}] \"jump\" [S{}] \"stop\" [Exit]\n", state, (state + 1) % states,
                        state * 7 % states);
  return text + "end\n";
}

void check_page(Browser& browser, const std::string& page) {
  browser.open(page);
  CHECK_EQ(browser.layout_faults(), "");
  CHECK_EQ(browser.value("document.querySelectorAll('img').length"), "0");
  CHECK_EQ(browser.value("[...document.querySelectorAll('a[href^=\"#\"]')].filter(a => "
                         "!document.getElementById(a.hash.slice(1))).length"),
           "0");
}

std::string rows_in_view(Browser& browser, const std::string& rows, const std::string& choice) {
  return browser
      .run(fmt::format("{}; say([...document.querySelectorAll('{}')].filter(row => !row.hidden).length)",
                       choice, rows))
      .at(0);
}

}  // namespace

TEST(model_pages, a_model_has_a_page_before_any_test_has_run, "@browser") {
  const Scratch scratch;
  write_file("wide.spec", awkward_specification());
  write_file("wide.tml", awkward_usage_model(30));
  write_file("huge.tml", awkward_usage_model(400));
  for (const std::string file : {"wide.spec", "wide.tml", "huge.tml"})
    REQUIRE_EQ(model_tool({"doc", file, "--html", file + ".html"}).status, 0);
  Browser browser;

  check_page(browser, "wide.spec.html");
  CHECK(has(browser.value("document.querySelector('h1').textContent"), "not finished, with 39 problems"));
  CHECK(browser.is_on_first_screen("body > .failures > li"));
  CHECK_EQ(rows_in_view(browser, "table.function > tbody > tr", "choose('kind', 'legal')"), "48");
  // The last of the closed findings, and the right-hand columns.
  const std::string paper = browser.printed();
  for (const char* part : {"key0 key13' is missing", "final", "Illegal rows", "288", "untraced"})
    CHECK(has(paper, part));

  check_page(browser, "wide.tml.html");
  CHECK_EQ(browser.value("document.querySelectorAll('.diagram .node').length"), "32");
  CHECK(has(browser.value("document.querySelector('.diagram').textContent"), "jump (0.333)"));
  check_page(browser, "huge.tml.html");
  CHECK(has(browser.value("document.body.textContent"), "202 more are in the JSON"));
}

TEST(model_pages, a_certificate_leads_with_what_failed, "@browser") {
  const Scratch scratch;
  const std::string spec = source_folder() / "examples/safe/safe.spec";
  const auto run = [&](const char* image, const std::string& list, const char* results) {
    const char* flags = "-Os -Wall -Wextra -Wpedantic -Wconversion -Wshadow -Werror";
    call_manx({"run", build_image("examples/safe", image, {"pc", flags}), "--list", list, "--json", results});
  };
  model_tool({"random", spec, "-n", "300", "--seed", "1", "-o", "random.tests"});
  model_tool({"conform", spec, "--extra-states", "2", "-o", "conform.tests"});
  write_file("own.tests", fmt::format("scenario \"{} {}\"\nsafe.clear wrong\nend\n", markup, long_word));
  run("safe_tests", "random.tests", "good.jsonl");
  run("buggy_safe_tests", "random.tests", "bad.jsonl");
  run("buggy_safe_tests", "conform.tests", "conform.jsonl");
  run("safe_tests", "own.tests", "own.jsonl");
  model_tool({"certify", spec, "good.jsonl", "--html", "met.html"});
  model_tool({"certify", spec, "good.jsonl", "own.jsonl", "conform.jsonl", "--html", "outside.html"});
  model_tool({"certify", spec, "bad.jsonl", "conform.jsonl", "--html", "both.html"});
  Browser browser;
  const auto count = [&](const char* selector) {
    return browser.value(fmt::format("document.querySelectorAll('{}').length", selector));
  };

  check_page(browser, "met.html");
  CHECK_EQ(count("h1 .green"), "1");
  CHECK_EQ(count(".failures"), "0");
  CHECK_NE(count(".edge.passed"), "0");
  const std::string paper = browser.printed();
  const std::string hash = browser.value("document.querySelector('#evidence .code').textContent");
  CHECK_EQ(hash.size(), 64);
  for (const std::string& part : Words{hash, "Issued on 2", "Tested with Manx", "Compiler", "At least"})
    CHECK(has(paper, part));

  check_page(browser, "outside.html");
  CHECK_EQ(count("h1 .red"), "1");
  CHECK_EQ(count(".edge.passed, td.green"), "0");
  CHECK(browser.is_on_first_screen(".failures > li"));
  CHECK(has(browser.value("document.querySelector('.failures').textContent"), markup));

  check_page(browser, "both.html");
  CHECK(browser.is_on_first_screen(".failures > li"));
  CHECK(has(browser.value("document.querySelector('.failures a').textContent"), "[empty] \"bad\" [bad]"));
  CHECK(has(browser.value("document.querySelector('.failures li').textContent"),
            "got \"unlock\", expected \"buzz\""));
  CHECK_EQ(rows_in_view(browser, "#arcs > tbody > tr", "choose('result', 'failed')"), count("#arcs td.red"));
  CHECK(has(browser.value("document.querySelector(document.querySelector('.failures li:nth-last-child(2) "
                          "a').hash).textContent"),
            "outside the sample"));
}
