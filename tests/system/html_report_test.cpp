// The HTML report, as Chromium shows it.
#include <fmt/format.h>

#include "tests/support/browser.hpp"
#include "tests/support/builds.hpp"
#include "tests/support/stored_results.hpp"

using namespace tests;
namespace fs = std::filesystem;

namespace {

constexpr const char* helpers = R"js(
const shown = () => [...document.querySelectorAll("tbody tr")].filter(row => row.checkVisibility());
const names = () => shown().map(row => row.cells[0].textContent).join(" ");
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
                       "0 of 6 tests", "4 true", "false 0", "0"});
}

TEST(html_report, finds_one_failure_among_ten_thousand_tests, "@browser") {
  const std::string image = fixture("plans");
  const Scratch scratch;
  std::string list;
  for (int row = 0; row < 10'000; ++row) list += fmt::format("led.set {} {}\n", row % 8, 1 << (row % 8));
  call_manx({"run", image, "--list", write_file("x.tests", list), "--json", "r.jsonl"});
  // Each row needs a name of its own.
  std::string stored = file_text("r.jsonl");
  std::string renamed;
  int row = 0;
  for (const std::string_view line : manx::split(stored, "\n")) {
    const size_t at = line.find("led.set(");
    renamed += at == std::string::npos
                   ? fmt::format("{}\n", line)
                   : fmt::format("{}n{}_{}\n", line.substr(0, at), ++row, line.substr(at));
  }
  call_manx({"run", image, "--list", write_file("x.tests", "led.set 2 0x08"), "--json", "bad.jsonl"});
  CHECK_EQ(call_manx({"report", write_file("r.jsonl", renamed), "bad.jsonl", "--html", "r.html"}).status, 1);
  CHECK_LT(fs::file_size("r.html"), 1'500'000);
  const Words said = in_browser(R"js(
    say(document.forms[0].count.value);
    say(document.querySelector("tbody tr details[open] mark").textContent.trim().replace(/^\d+ +/, "").includes("CHECK_EQ(1U << index, mask)"));
    choose("text", "n9999_"); say(names());
    choose("text", ""); choose("show", "wrong"); say(names());)js");
  CHECK_EQ(said, Words{"10001 of 10001 tests", "true", "n9999_led.set(6, 64)", "led.set(2, 0x08)"});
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
