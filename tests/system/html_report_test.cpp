// The HTML report, as Chromium shows it.
#include <fmt/format.h>

#include "tests/support/browser.hpp"
#include "tests/support/builds.hpp"
#include "tests/support/made_results.hpp"
#include "tests/support/stored_results.hpp"

using namespace tests;
namespace fs = std::filesystem;

namespace {

constexpr const char* helpers = R"js(
const shown = () => [...document.querySelectorAll("tbody tr")].filter(row => row.checkVisibility());
const names = () => shown().map(row => row.cells[0].firstChild.data.trim()).join(" ");
)js";

Words in_browser(const std::string& script, const std::string& address_end = "") {
  return in_chromium("r.html", helpers + script, address_end);
}

}  // namespace

TEST(html_report, shows_a_matrix_that_filters, "@browser") {
  const Scratch scratch;
  call_manx({"report", stored_sample(), "--html", "r.html"});
  const Words said = in_browser(R"js(
    say(names());
    choose("text", "");
    say([...shown()[1].cells].slice(0, 3).map(cell => cell.textContent).join(" | "));
    choose("show", "timeout"); say(names());
    choose("show", "differs"); say(shown().length);
    choose("show", "pass"); choose("platform", "qemu-m3"); say(document.forms[0].count.value);
    choose("platform", "pc"); say(shown().length + " " + location.hash.includes("platform=pc"));
    say(document.title.includes("forged") + " " + document.querySelectorAll("table script, table b").length);
    say(document.querySelectorAll("[src], [href]").length);)js",
                                "#text=LED+0+lit");
  CHECK_EQ(said, Words{"led.really_lights", "led.set(3, 0x08) | pass | fail", "led.blinks", "3",
                       "0 of 6 tests: pass, qemu-m3", "4 true", "false 0", "0"});
}

TEST(html_report, finds_one_failure_among_ten_thousand_tests, "@browser") {
  const std::string image = fixture("plans");
  const Scratch scratch;
  std::vector<MadeResult> results;
  for (int row = 0; row < 10'000; ++row) results.push_back({fmt::format("led.n{}_set", row), "pc"});
  call_manx({"run", image, "--list", write_file("x.tests", "led.set 2 0x08"), "--json", "bad.jsonl"});
  CHECK_EQ(call_manx({"report", write_results("r.jsonl", results), "bad.jsonl", "--html", "r.html"}).status,
           1);
  CHECK_LT(fs::file_size("r.html"), 1'000'000);
  const Words said = in_browser(R"js(
    say(document.forms[0].count.value);
    say(document.querySelector("tbody tr details[open] mark").textContent.includes("CHECK_EQ(1U << index, mask)"));
    choose("text", "n9999_"); say(names());
    choose("text", ""); choose("show", "wrong"); say(names());)js");
  CHECK_EQ(said, Words{"10,001 of 10,001 tests", "true", "led.n9999_set", "led.set(2, 0x08)"});
}

TEST(html_report, leads_with_the_real_failures_when_a_board_cannot_start, "@browser") {
  const Scratch scratch;
  std::vector<MadeResult> results;
  for (int row = 0; row < 150; ++row) {
    const std::string name = fmt::format("led.t{}", row);
    results.push_back({name, "qemu-m3", "not-run", {}, "cannot start qemu-system-arm"});
    results.push_back({name,
                       "pc",
                       row % 30 == 29 ? "fail" : "pass",
                       {row == 1 ? "REQ-1" : "REQ-10"},
                       row % 30 == 29 ? fmt::format("CHECK(is_on({}))", row) : "",
                       "\x1b[1;31mred\x1b[0m\n"});
  }
  call_manx({"report", write_results("r.jsonl", results), "--html", "r.html"});
  Browser browser;
  browser.open("r.html");
  const auto names = [&] { return browser.run(helpers + std::string("say(names());")).at(0); };
  CHECK_EQ(browser.value("document.querySelector('tbody summary').textContent"),
           "pc made_test.c:2: CHECK(is_on(29))");
  CHECK_EQ(browser.value("document.querySelector('tbody section pre:last-child').textContent"), "red\n");
  for (const int width : {390, 1280}) {
    browser.resize(width);
    CHECK(browser.is_on_first_screen("tr:has(td.fail) summary"));
  }

  browser.run("choose('text', '@req-1');");
  CHECK_EQ(names(), "led.t1");
  browser.run("choose('text', 'fail qemu-m3');");
  CHECK_EQ(names(), "");
  browser.run("choose('text', 'fail pc');");
  browser.open(write_file("other.html", "<p>other"));
  browser.back();
  CHECK_EQ(names(), "led.t29 led.t59 led.t89 led.t119 led.t149");
  CHECK(has(browser.printed(), "5 of 150 tests: \"fail pc\""));
}

TEST(html_report, fits_any_screen_and_prints_whole, "@browser") {
  const Scratch scratch;
  const std::string endless(300, 'w');
  std::vector<MadeResult> results;
  for (int board = 10; board < 22; ++board) {
    const std::string name = fmt::format("rig{}", board);
    results.push_back({"long." + endless, name, "fail", {endless}, endless, endless + "\nlast_words\n"});
    for (int row = 0; row < 70; ++row)
      results.push_back({fmt::format("led.t{}", row), name, board == 21 ? "skip" : "pass"});
  }
  call_manx({"report", write_results("r.jsonl", results), "--html", "r.html"});
  call_manx({"report", stored_sample(), "--html", "sample.html"});
  Browser browser;
  browser.open("sample.html");
  CHECK_EQ(browser.layout_faults(), "");
  browser.open("r.html");
  CHECK_EQ(browser.layout_faults(), "");
  browser.run("document.querySelector('tbody details').open = false;");
  const Words sheets = browser.printed_sheets();
  REQUIRE_GT(sheets.size(), 2);
  CHECK(has(browser.printed(), "last_words"));
  CHECK(has(sheets.back(), "rig21"));
  CHECK(has(sheets.back(), "led.t69 differs pass pass pass pass pass pass pass pass pass pass pass skip"));
  CHECK_EQ(browser.value("document.querySelectorAll('details[open]').length"), "0");
}

TEST(html_report, quotes_only_source_files) {
  const Scratch scratch;
  std::string lines;
  for (int line = 0; line < 30; ++line) lines += "private words\n";
  fs::create_directory("led");
  fs::create_symlink("../" + write_file("notes.txt", lines), "led/led.c");
  write_file("test/led_test.c", "1\r\n2\r\n3\r\n4\r\n5\r\nif (a < b)\r\n");
  call_manx({"report", stored_sample(), "--html", "r.html"});
  CHECK(has(file_text("r.html"), "<mark>    6  if (a &lt; b)\n</mark>"));
  CHECK_FALSE(manx::contains(file_text("r.html"), "private words"));
}
