// test_page.cpp: the pages about the past: what is flaky or measured, and one test's verdicts and trends.
#include <fmt/format.h>

#include <cmath>

#include "support/text.hpp"
#include "tools/farm/web/farm_pages.hpp"

namespace manx::farm {
namespace {

constexpr size_t max_flaky_rows = 500;
constexpr size_t max_strip_runs = 30;
constexpr size_t max_chart_points = 2000;

constexpr std::string_view trends_form = R"html(<h1>Trends and flaky tests</h1>
<h2>Flaky in the last {{verdict_days}} days</h2>
{{^has_flaky}}<p>Nothing.</p>{{/has_flaky}}{{#has_flaky}}<table class="flaky-tests"><thead><tr><th>Test</th><th>Where</th><th>Evidence</th></tr></thead>
<tbody>{{#flaky}}<tr><td class="code">{{test}}</td><td>{{where}}</td><td>{{evidence}}</td></tr>
{{/flaky}}</tbody></table>{{/has_flaky}}
{{#has_more}}<p>There are more: <code>manx history --flaky</code> lists them all.</p>{{/has_more}}
<h2>Measurements</h2>
{{^has_figures}}<p>No test has measured anything.</p>{{/has_figures}}{{#has_figures}}<table class="figures">
<thead><tr><th>Test</th><th>Measurement</th><th class="number">Images</th><th>Latest values</th></tr></thead>
<tbody>{{#figures}}<tr><td class="code">{{test}}</td><td>{{name}}</td><td class="number">{{count}}</td><td class="{{colour}}">{{words}}</td></tr>
{{/figures}}</tbody></table>{{/has_figures}})html";

constexpr std::string_view test_form = R"html(<h1>{{name}}</h1>
<h2>Verdicts, oldest first</h2>
<div class="scroll"><table><thead><tr><th>Where</th><th>Latest</th><th>Up to 30 runs of the last {{verdict_days}} days</th></tr></thead>
<tbody>{{#subjects}}<tr><td>{{where}}</td><td class="{{verdict}}">{{verdict}}</td>
<td><div class="strip">{{#strip}}<span class="{{verdict}}" title="{{verdict}} at {{run}}">{{sign}}</span>{{/strip}}</div>
{{#breakage}}<p>It {{breakage}}.</p>{{/breakage}}{{#flakiness}}<p>It is flaky: {{flakiness}}.</p>{{/flakiness}}</td></tr>
{{/subjects}}</tbody></table></div>
<p class="dim">&check; passed &nbsp; &times; went wrong &nbsp; ~ flaky &nbsp; &ndash; skipped &nbsp; ? no verdict, through the rig's trouble</p>
{{#charts}}<h2>Measurements of the last {{trend_days}} days</h2><div class="charts">{{charts}}</div>{{/charts}})html";

const char* sign_of(Verdict verdict) {
  if (verdict == Verdict::pass) return "\u2713";
  if (verdict == Verdict::flaky) return "~";
  return blames_test(verdict) ? "\u00d7" : is_unproved(verdict) ? "?" : "\u2013";
}

}  // namespace

std::string FarmPages::trends_page(const history::Run& latest) {
  const history::Span month = questions_.days_before(latest, verdict_days);
  pages::Rows flaky;
  for (const history::Subject& subject : questions_.troubled(month)) {
    if (flaky.size() == max_flaky_rows) break;
    if (const std::string evidence = questions_.flakiness(subject, month); !evidence.empty())
      flaky.push_back({{"test", link_to_test(subject.test_id, subject.test, "")},
                       {"where", subject.where()},
                       {"evidence", evidence}});
  }
  const history::Span year = questions_.days_before(latest, trend_days);
  const std::vector<history::Series> all = questions_.series(year);
  pages::Rows figures;
  for (auto first = all.begin(), next = first; first != all.end(); first = next) {
    std::string outside;
    bool has_limits = false;
    for (; next != all.end() && next->subject.test_id == first->subject.test_id && next->name == first->name;
         ++next) {
      const history::Point point = questions_.trend(*next, year, 1).at(0);
      has_limits |= point.low || point.high;
      if (point.is_outside())
        outside += (outside.empty() ? "outside the limits on " : ", ") + next->subject.platform;
    }
    figures.push_back({{"test", link_to_test(first->subject.test_id, first->subject.test, "")},
                       {"name", first->name},
                       {"count", next - first},
                       {"colour", !outside.empty() ? "red"
                                  : has_limits     ? "pass"
                                                   : "dim"},
                       {"words", !outside.empty() ? outside
                                 : has_limits     ? "within the limits"
                                                  : "no limits"}});
  }
  return finish("farm trends",
                pages::render(trends_form, {{"verdict_days", verdict_days},
                                            {"has_flaky", !flaky.empty()},
                                            {"has_more", flaky.size() == max_flaky_rows},
                                            {"flaky", flaky},
                                            {"has_figures", !figures.empty()},
                                            {"figures", figures}}),
                "");
}

pages::Html FarmPages::trend_chart(const history::Series& series, history::Span span) {
  pages::Chart chart{.title = fmt::format("{} on {}", series.name, series.subject.where()),
                     .y_title = series.unit,
                     .series = {{"mean"}, {"least"}, {"most"}}};
  for (const history::Point& point : questions_.trend(series, span, max_chart_points)) {
    std::string& label = labels_[point.run];
    if (label.empty())
      label = fmt::format("{} #{}", questions_.run(point.run).time_text().substr(0, 10), point.run);
    chart.labels.push_back(label);
    chart.series[0].values.push_back(point.mean);
    chart.series[1].values.push_back(point.least);
    chart.series[2].values.push_back(point.most);
    chart.low.push_back(point.low.value_or(NAN));
    chart.high.push_back(point.high.value_or(NAN));
  }
  if (chart.series[1].values == chart.series[2].values)
    chart.series = {{series.name, chart.series[0].values}};
  return pages::draw(chart);
}

std::optional<std::string> FarmPages::test_page(const history::Run& latest, int64_t test) {
  history::Query name = database_.query("SELECT name FROM tests WHERE id = ?", test);
  if (!name.next()) return std::nullopt;
  const history::Span month = questions_.days_before(latest, verdict_days);
  pages::Rows subjects;
  for (const history::Subject& subject : questions_.subjects_of(test, month)) {
    const std::vector<history::Outcome> course = questions_.course(subject, month);
    pages::Rows strip;
    for (size_t at = std::max(course.size(), max_strip_runs) - max_strip_runs; at < course.size(); ++at) {
      strip.push_back({{"verdict", name_of(course[at].verdict)},
                       {"run", questions_.run(course[at].run).description()},
                       {"sign", sign_of(course[at].verdict)}});
    }
    const auto breakage = questions_.breakage(subject, latest.id);
    subjects.push_back({{"where", subject.where()},
                        {"verdict", name_of(course.back().verdict)},
                        {"strip", strip},
                        {"breakage", breakage ? breakage->description() : ""},
                        {"flakiness", questions_.flakiness(subject, month)}});
  }
  const history::Span year = questions_.days_before(latest, trend_days);
  pages::Html charts;
  for (const history::Series& series : questions_.series(year, test))
    charts.markup += trend_chart(series, year).markup;
  return finish(name.text(0),
                pages::render(test_form, {{"name", name.text(0)},
                                          {"verdict_days", verdict_days},
                                          {"trend_days", trend_days},
                                          {"subjects", subjects},
                                          {"charts", charts}}),
                "../");
}

}  // namespace manx::farm
