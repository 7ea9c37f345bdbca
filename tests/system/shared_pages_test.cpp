// The style, the script, the charts and the diagrams that all pages share, as Chromium shows them.
#include <fmt/format.h>

#include "tests/support/browser.hpp"
#include "tools/pages/diagram.hpp"
#include "tools/pages/page.hpp"

using namespace tests;

namespace {

std::string write_body(const std::string& path, const std::string& markup) {
  return write_file(path, manx::pages::page_text({.title = "t", .body = {markup}}));
}

std::string wide_table(int columns, int rows) {
  std::string markup = "<table><thead><tr><th>Name";
  for (int column = 0; column < columns; ++column) markup += fmt::format("<th>H{}", column);
  markup += "<tbody>";
  for (int row = 0; row < rows; ++row) {
    markup += fmt::format(R"(<tr id="r{0}" data-kind="all|{1}"><td class="code">row{0})", row,
                          row % 2 == 0 ? "even" : "odd");
    for (int column = 1; column < columns; ++column) markup += "<td>measured";
    markup += fmt::format("<td>e{}", row);
  }
  return markup + "</table>";
}

std::string chart_of(const std::string& unit, double last) {
  manx::pages::Chart chart{.y_title = unit, .series = {{"a"}}};
  for (int run = 0; run <= 40; ++run) {
    chart.labels.push_back(fmt::format("2027-01-02 09:{:02}", run));
    chart.series[0].values.push_back(last * run / 40);
  }
  return draw(chart).markup;
}

}  // namespace

TEST(shared_pages, fit_filter_and_print_wide_tables, "@browser") {
  const Scratch scratch;
  const std::string endless(300, 'w');
  const std::string form =
      manx::pages::filter_form({"tbody > tr", "rows", {{"kind", "Any", {{"odd", "odd"}}}}}).markup;
  Browser browser;
  browser.open(write_body(
      "p.html", fmt::format("<h1>{0}</h1><pre>{0}</pre><details><p id=in>inside</p></details>{1}{2}", endless,
                            form, wide_table(24, 120))));
  CHECK_EQ(browser.layout_faults(), "");
  const Words sheets = browser.printed_sheets();
  REQUIRE_GT(sheets.size(), 2);
  CHECK(has(sheets.front(), "inside"));
  CHECK(has(sheets.back(), "H23") && has(sheets.back(), "e119"));

  const std::string count = "document.forms[0].count.value + ' ' + document.forms[0].kind.value";
  browser.run("choose('kind', 'odd');");
  browser.open("p.html#in");
  CHECK_EQ(browser.value("document.querySelector('details').open"), "true");
  CHECK_EQ(browser.value(count), "120 of 120 rows ");
  browser.back();
  CHECK_EQ(browser.value(count), "60 of 120 rows: odd odd");

  browser.open(
      write_body("bad.html", "<div style='width: 500px'>x</div><pre style='white-space: pre'>" + endless));
  const std::string faults = browser.layout_faults();
  CHECK(has(faults, "at 390 px, the page is") && has(faults, "at 1280 px, text does not wrap"));
}

TEST(shared_pages, keep_charts_and_diagrams_legible, "@browser") {
  const Scratch scratch;
  std::string dot = "digraph { node [fontsize=9]; edge [fontsize=9];";
  for (int node = 1; node < 60; ++node) dot += fmt::format("n0 -> n{0} [label=\"edge {0}\"];", node);
  Browser browser;
  browser.open(write_body("p.html", "<div class=charts>" + chart_of("V", 1e-5) + chart_of("uV", 10) +
                                        chart_of("ms", 4000) + chart_of("cycles", 3e6) + chart_of("", 0.5) +
                                        chart_of("mm", 1e-7) + "</div>" + manx::draw_diagram(dot + "}")));
  CHECK_EQ(browser.layout_faults(), "");
  const Words ticks = browser.run(R"js(
    for (const chart of Object.values(Chart.instances)) say(chart.scales.y.ticks.map(tick => `<${tick.label}>`).join(""));)js");
  const Words wanted{"<10 µV>", "<10 µV>", "<4 s>", "<3M>", "<0.5>", "<1e-7>"};
  REQUIRE_EQ(ticks.size(), wanted.size());
  for (size_t index = 0; index < wanted.size(); ++index) CHECK(has(ticks[index], wanted[index]));

  const std::string fill = "getComputedStyle(document.querySelector('.edge text')).fill";
  CHECK_EQ(browser.value(fill), "rgb(28, 33, 40)");
  browser.use_dark_mode();
  CHECK_EQ(browser.value(fill), "rgb(227, 232, 238)");
  CHECK_EQ(browser.run(R"js(
    const box = document.querySelector(".diagram"), scrolls = () => box.scrollWidth > box.clientWidth + 1;
    say(scrolls());
    box.querySelector("button:last-child").click(); say(scrolls());
    box.querySelector("[aria-label='Zoom in']").click(); say(scrolls());)js"),
           Words{"true", "false", "true"});
  CHECK(has(browser.printed(), "edge 59"));
}
