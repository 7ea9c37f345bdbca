// run_page.cpp: one run at a glance, which for the latest is also the front page.
#include <fmt/format.h>

#include <algorithm>

#include "report/result_text.hpp"
#include "support/text.hpp"
#include "tools/farm/folder.hpp"
#include "tools/farm/states.hpp"
#include "tools/farm/web/farm_pages.hpp"

namespace manx::farm {
namespace {

constexpr size_t max_wrong_rows = 100;

constexpr std::string_view matrix_form = R"html(<div class="scroll"><table class="matrix">
<thead><tr><th>Build</th>{{#platforms}}<th>{{name}}</th>{{/platforms}}</tr></thead>
<tbody>{{#builds}}<tr><th>{{name}}</th>{{#cells}}{{^words}}<td></td>{{/words}}{{#words}}<td class="{{colour}}">
<a href="{{page}}">{{words}}</a><small>{{detail}}{{#log}} &middot; <a href="{{log}}">log</a>{{/log}}</small></td>{{/words}}{{/cells}}</tr>
{{/builds}}</tbody></table></div>)html";

constexpr std::string_view run_form = R"html(<h1>Run {{id}}: <span class="{{colour}}">{{words}}</span></h1>
<p class="dim">{{time}}{{#revision}}, commit {{revision}}{{/revision}}{{#seconds}}, {{seconds}} s{{/seconds}} &middot; {{tally}}
{{#files}} &middot; <a href="{{address}}">{{name}}</a>{{/files}}</p>
<dl>{{#properties}}<dt>{{key}}</dt><dd>{{value}}</dd>{{/properties}}</dl>
{{#problems}}<pre class="problem">{{message}}</pre>{{/problems}}
<h2>Builds</h2>
{{matrix}}
{{#has_wrong}}<h2>Failures</h2>
<div class="scroll"><table class="failures"><thead><tr><th>Test</th><th>Build</th><th>Verdict</th><th>What went wrong</th></tr></thead>
<tbody>{{#wrong}}<tr><td class="code">{{test}}</td><td>{{build}}</td><td class="{{verdict}}">{{verdict}}</td>
<td><a class="code" href="{{page}}">{{headline}}</a><br><small>{{since}}</small></td></tr>
{{/wrong}}</tbody></table></div>
{{#has_more}}<p>The builds' pages have the rest.</p>{{/has_more}}{{/has_wrong}}
<h2>Boards</h2>
<div class="scroll"><table class="boards"><thead><tr><th>Board</th><th>Platform</th><th>State</th><th class="number">Tests</th><th></th><th></th></tr></thead>
<tbody>{{#boards}}<tr><th>{{name}}</th><td>{{platform}}</td><td class="{{colour}}">{{state}}</td><td class="number">{{tests}}</td>
<td>{{#console}}<a href="{{console}}">console</a>{{/console}}</td><td class="note dim">{{note}}</td></tr>
{{/boards}}</tbody></table></div>
{{#has_earlier}}<h2>Earlier runs</h2>
<table class="runs"><thead><tr><th>Run</th><th>Started</th><th>Commit</th><th>Outcome</th><th>Tests</th></tr></thead>
<tbody>{{#earlier}}<tr><td>{{#page}}<a href="{{page}}">{{id}}</a>{{/page}}{{^page}}{{id}}{{/page}}</td><td>{{time}}</td>
<td class="code">{{revision}}</td><td class="{{colour}}">{{words}}</td><td>{{tally}}</td></tr>
{{/earlier}}</tbody></table>{{/has_earlier}})html";

// Where `name` stands in `names`, after adding it if it is new.
size_t place_among(Words& names, const std::string& name) {
  const auto place = static_cast<size_t>(std::ranges::find(names, name) - names.begin());
  if (place == names.size()) names.push_back(name);
  return place;
}

}  // namespace

pages::Html FarmPages::matrix(const history::Run& run, const std::vector<BuildRow>& builds,
                              const std::string& root) {
  Words names;
  Words platforms;
  std::map<std::pair<size_t, size_t>, pages::Fields> cells;
  for (const BuildRow& build : builds) {
    const Status status = status_of(run, build);
    const std::string log = folder::run(run.id) + folder::build_log(build.name, build.platform);
    cells[{place_among(names, build.name), place_among(platforms, build.platform)}] = {
        {"colour", status.colour},
        {"words", status.words},
        {"detail", status.detail},
        {"page", fmt::format("{}{}build-{}.html", root, folder::run(run.id), build.id)},
        {"log", has_file(log) ? root + log : ""}};
  }
  pages::Rows columns;
  for (const std::string& platform : platforms) columns.push_back({{"name", platform}});
  pages::Rows rows;
  for (size_t row = 0; row < names.size(); ++row) {
    pages::Rows line;
    for (size_t column = 0; column < platforms.size(); ++column) line.push_back(cells[{row, column}]);
    rows.push_back({{"name", names[row]}, {"cells", line}});
  }
  return pages::render(matrix_form, {{"platforms", columns}, {"builds", rows}});
}

pages::Rows FarmPages::wrong_results(const history::Run& run, const std::vector<BuildRow>& builds,
                                     const std::string& root) {
  std::map<std::pair<std::string, std::string>, int64_t> numbers;
  for (const BuildRow& build : builds) numbers[{build.name, build.platform}] = build.id;
  pages::Rows rows;
  history::Query row = database_.query(
      "SELECT test, image, name, build, platform, verdict, headline, results.rowid "
      "FROM results INDEXED BY wrong_results JOIN tests ON tests.id = test JOIN images ON images.id = image "
      "WHERE run = ? AND verdict IN ('fail', 'fault', 'timeout', 'flaky') "
      "ORDER BY name, platform, build LIMIT ?",
      run.id, max_wrong_rows);
  while (row.next()) {
    const auto breakage = questions_.breakage({row.integer(0), row.integer(1)}, run.id);
    rows.push_back({{"test", link_to_test(row.integer(0), row.text(2), root)},
                    {"build", fmt::format("{} for {}", row.text(3), row.text(4))},
                    {"verdict", row.text(5)},
                    {"headline", row.text(6).empty() ? "details" : row.text(6)},
                    {"page", fmt::format("{}{}build-{}.html#r{}", root, folder::run(run.id),
                                         numbers[{row.text(3), row.text(4)}], row.integer(7))},
                    {"since", breakage ? "It " + breakage->description() + '.' : ""}});
  }
  return rows;
}

pages::Rows FarmPages::board_rows(const history::Run& run, const std::string& root) {
  pages::Rows rows;
  history::Query row = database_.query(
      "SELECT name, platform, state, tests, note FROM boards WHERE run = ? ORDER BY rowid", run.id);
  while (row.next()) {
    const std::string state = row.text(2) == board_state::in_use && !is_live(run) ? "cut short" : row.text(2);
    const std::string console = folder::run(run.id) + folder::console(row.text(0));
    rows.push_back({{"name", row.text(0)},
                    {"platform", row.text(1)},
                    {"state", state},
                    {"colour", state == board_state::ready || state == board_state::unused ? "plain"
                               : state == board_state::in_use                              ? "blue"
                                                                                           : "amber"},
                    {"tests", row.integer(3)},
                    {"console", has_file(console) ? root + console : ""},
                    {"note", row.text(4)}});
  }
  return rows;
}

pages::Rows FarmPages::earlier_runs() {
  pages::Rows rows;
  for (auto run = latest_.begin() + 1; run != latest_.end(); ++run) {
    const std::string page = folder::run(run->id) + "index.html";
    const Status status = status_of(*run);
    rows.push_back({{"id", run->id},
                    {"page", is_served_ || has_file(page) ? page : ""},
                    {"time", run->time_text()},
                    {"revision", run->short_revision()},
                    {"colour", status.colour},
                    {"words", status.words},
                    {"tally", tally_of(*run)}});
  }
  return rows;
}

std::string FarmPages::tally_of(const history::Run& run) {
  const size_t broken = questions_.broken_builds({run.id, run.id}).size();
  return tally(questions_.tally(run.id)) + (broken != 0 ? "; " + count_of(broken, "broken build") : "");
}

std::string FarmPages::run_page(const history::Run& run, bool is_front) {
  const std::string root = is_front ? "" : "../../";
  const Status status = status_of(run);
  pages::Rows files;
  for (const std::string& name :
       Words{"junit.xml", "results.jsonl", folder::package(run.id), "SHA256SUMS", folder::publish_log}) {
    if (has_file(folder::run(run.id) + name))
      files.push_back({{"name", name}, {"address", root + folder::run(run.id) + name}});
  }
  pages::Rows properties;
  for (history::Query row =
           database_.query("SELECT key, value FROM properties WHERE run = ? AND key != 'commit'", run.id);
       row.next();)
    properties.push_back({{"key", row.text(0)}, {"value", row.text(1)}});
  pages::Rows problems;
  for (history::Query row = database_.query("SELECT message FROM problems WHERE run = ? LIMIT 100", run.id);
       row.next();)
    problems.push_back({{"message", row.text(0)}});
  const std::vector<BuildRow> builds = builds_of(run.id);
  const pages::Rows wrong = wrong_results(run, builds, root);
  const pages::Rows earlier = is_front ? earlier_runs() : pages::Rows();
  const pages::Html body =
      pages::render(run_form, {{"id", run.id},
                               {"colour", status.colour},
                               {"words", status.words},
                               {"time", run.time_text()},
                               {"revision", run.short_revision()},
                               {"seconds", run.exit_code ? fmt::format("{:.0f}", run.seconds) : ""},
                               {"tally", tally_of(run)},
                               {"files", files},
                               {"properties", properties},
                               {"problems", problems},
                               {"matrix", matrix(run, builds, root)},
                               {"has_wrong", !wrong.empty()},
                               {"wrong", wrong},
                               {"has_more", wrong.size() == max_wrong_rows},
                               {"boards", board_rows(run, root)},
                               {"has_earlier", !earlier.empty()},
                               {"earlier", earlier}});
  const unsigned refresh_seconds = is_live(run) ? 3 : is_front && is_served_ ? 15 : 0;
  return finish(fmt::format("farm run {}, {}", run.id, status.words), body, root, refresh_seconds);
}

}  // namespace manx::farm
