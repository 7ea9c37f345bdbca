// test_page.cpp: one test's verdicts and measurements, run by run.
#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "support/text.hpp"
#include "tools/farm/web/farm_pages.hpp"

namespace manx::farm {
namespace {

constexpr size_t max_strip_runs = 30;
constexpr size_t max_chart_points = 2000;

constexpr std::string_view test_form = R"html(<h1>{{name}}: <span class="{{colour}}">{{words}}</span></h1>
<p class="dim">{{#tags}}@{{tag}} {{/tags}}</p>
{{troubles}}
<h2>Verdicts, oldest first</h2>
<table><thead><tr><th>Where</th><th>Latest</th><th>Up to 30 runs of the last {{verdict_days}} days</th></tr></thead>
<tbody>{{#subjects}}<tr id="image-{{image}}"><td>{{where}}</td>
<td class="{{colour}}">{{words}} <small>{{#details}}<a href="{{details}}">run&nbsp;{{run}}</a>{{/details}}{{^details}}run&nbsp;{{run}}{{/details}}</small></td>
<td>{{strip}}{{#breakage}}<p>It {{breakage}}.</p>{{/breakage}}{{#flakiness}}<p>Signs of flakiness: {{flakiness}}.</p>{{/flakiness}}</td></tr>
{{/subjects}}</tbody></table>
<p class="dim">&check;&nbsp;passed &nbsp; &times;&nbsp;went wrong &nbsp; ~&nbsp;flaky &nbsp; &ndash;&nbsp;skipped &nbsp; ?&nbsp;no verdict, because the build, the board or the run went wrong</p>
{{#charts}}<h2>Measurements of the last {{trend_days}} days</h2><div class="charts">{{charts}}</div>{{/charts}})html";

const char* sign_of(Verdict verdict) {
  if (verdict == Verdict::pass) return "\u2713";
  if (verdict == Verdict::flaky) return "~";
  return blames_test(verdict) ? "\u00d7" : is_unproved(verdict) ? "?" : "\u2013";
}

// Why the test did not pass in that run, or else what became of its build.
std::string headline_in(history::Database& database, const history::Subject& subject,
                        history::Outcome outcome) {
  history::Query row = database.query(
      "SELECT coalesce((SELECT headline FROM results INDEXED BY results_by_test "
      "WHERE test = ?1 AND image = ?2 AND run = ?3 AND verdict = ?4), "
      "(SELECT iif(state = 'broken', 'its build failed', nullif(note, '')) FROM builds "
      "WHERE run = ?3 AND name = ?5 AND platform = ?6), "
      "(SELECT iif(exit_code IS NULL, 'the run is under way, or was killed', 'the run did not reach it') "
      "FROM runs WHERE id = ?3))",
      subject.test_id, subject.image_id, outcome.run, name_of(outcome.verdict), subject.build,
      subject.platform);
  return row.next() ? row.text(0) : "";
}

}  // namespace

pages::Html FarmPages::strip(const std::vector<history::Outcome>& course) {
  pages::Rows marks;
  for (size_t at = std::max(course.size(), max_strip_runs) - max_strip_runs; at < course.size(); ++at) {
    marks.push_back({{"verdict", name_of(course[at].verdict)},
                     {"run", questions_.run(course[at].run).description()},
                     {"sign", sign_of(course[at].verdict)}});
  }
  return pages::render(
      R"(<div class="strip">{{#marks}}<span class="{{verdict}}" title="{{verdict}} at {{run}}">{{sign}}</span>{{/marks}}</div>)",
      {{"marks", marks}});
}

std::string FarmPages::address_of_result(const history::Subject& subject, int64_t run) {
  const int64_t build = database_
                            .integer(
                                "SELECT count(*) FROM builds WHERE run = ?1 AND rowid <= "
                                "(SELECT rowid FROM builds WHERE run = ?1 AND name = ?2 AND platform = ?3)",
                                run, subject.build, subject.platform)
                            .value_or(0);
  const std::optional<int64_t> row = database_.integer(
      "SELECT rowid FROM results INDEXED BY results_by_test WHERE test = ? AND image = ? AND run = ?",
      subject.test_id, subject.image_id, run);
  return build == 0 ? "" : address_of_build(run, build) + (row ? fmt::format("#r{}", *row) : "");
}

pages::Html FarmPages::trend_chart(const history::Series& series, history::Span span) {
  pages::Chart chart{.title = fmt::format("{} on {}", series.name, series.subject.where()),
                     .y_title = series.unit,
                     .series = {{"mean"}, {"least"}, {"most"}}};
  std::map<int64_t, history::Point> points;
  for (const history::Point& point : questions_.trend(series, span, max_chart_points))
    points[point.run] = point;
  const bool varies =
      std::ranges::any_of(points, [](const auto& it) { return it.second.least != it.second.most; });
  const int64_t last_value = points.rbegin()->first;
  // A run that gave no value leaves a gap, so that an old value does not pass for the latest.
  for (const history::Outcome& outcome :
       questions_.course(series.subject, {points.begin()->first, span.last}))
    points.try_emplace(outcome.run, history::Point{outcome.run, NAN, NAN, NAN});
  if (points.rbegin()->first != last_value)
    chart.title += fmt::format(", with no value after run {}", last_value);
  for (const auto& [run, point] : points) {
    std::string& label = labels_[run];
    if (label.empty()) label = fmt::format("{} #{}", questions_.run(run).time_text().substr(0, 10), run);
    chart.labels.push_back(label);
    chart.series[0].values.push_back(point.mean);
    chart.series[1].values.push_back(point.least);
    chart.series[2].values.push_back(point.most);
    chart.low.push_back(point.low.value_or(NAN));
    chart.high.push_back(point.high.value_or(NAN));
  }
  if (!varies) chart.series = {{series.name, chart.series[0].values}};
  return pages::draw(chart);
}

std::optional<PageContent> FarmPages::test_page(const history::Run& latest, int64_t test) {
  history::Query name = database_.query("SELECT name FROM tests WHERE id = ?", test);
  if (!name.next()) return std::nullopt;
  const history::Span month = questions_.days_before(latest, verdict_days);
  pages::Rows subjects;
  std::vector<Trouble> troubles;
  std::set<std::string> tags;
  std::optional<Verdict> worst;
  for (const history::Subject& subject : questions_.subjects_of(test, month)) {
    const std::vector<history::Outcome> course = questions_.course(subject, month);
    const history::Outcome outcome = course.back();
    const std::optional<int64_t> removed = questions_.removed_in(subject, latest.id);
    const std::string verdict(name_of(outcome.verdict));
    const std::string details = removed ? "" : link_to(address_of_result(subject, outcome.run), "../");
    if (!removed && (!worst || severity(outcome.verdict) > severity(*worst))) worst = outcome.verdict;
    if (!removed && severity(outcome.verdict) > severity(Verdict::pass)) {
      troubles.push_back({fmt::format("run {}", outcome.run), details, verdict, verdict,
                          "on " + subject.where(), headline_in(database_, subject, outcome)});
    }
    std::ranges::move(questions_.tags(subject, questions_.last_run_of(subject, latest.id)),
                      std::inserter(tags, tags.end()));
    const auto breakage = questions_.breakage(subject, latest.id);
    subjects.push_back({{"image", subject.image_id},
                        {"where", subject.where()},
                        {"colour", removed ? "dim" : verdict},
                        {"words", removed ? "removed" : verdict},
                        {"run", removed.value_or(outcome.run)},
                        {"details", details},
                        {"strip", strip(course)},
                        {"breakage", breakage ? breakage->description() : ""},
                        {"flakiness", questions_.flakiness(subject, month)}});
  }
  std::ranges::stable_partition(
      troubles, [](const Trouble& it) { return blames_test(history::verdict_named(it.words)); });
  pages::Rows tag_rows;
  for (const std::string& tag : tags) tag_rows.push_back({{"tag", tag}});
  const history::Span year = questions_.days_before(latest, trend_days);
  pages::Html charts;
  for (const history::Series& series : questions_.series(year, test))
    charts.markup += trend_chart(series, year).markup;
  return PageContent{name.text(0),
                     pages::render(test_form, {{"name", name.text(0)},
                                               {"colour", worst ? name_of(*worst) : "dim"},
                                               {"words", worst ? name_of(*worst) : "no longer run"},
                                               {"tags", tag_rows},
                                               {"troubles", trouble_list(troubles, troubles.size())},
                                               {"verdict_days", verdict_days},
                                               {"trend_days", trend_days},
                                               {"subjects", subjects},
                                               {"charts", charts}})};
}

}  // namespace manx::farm
