// run_page.cpp: one run at a glance, which for the latest is also the front page.
#include <fmt/format.h>

#include <algorithm>

#include "report/html_parts.hpp"
#include "report/merge.hpp"
#include "report/result_text.hpp"
#include "support/text.hpp"
#include "tools/farm/folder.hpp"
#include "tools/farm/states.hpp"
#include "tools/farm/web/farm_pages.hpp"

namespace manx::farm {
namespace {

constexpr std::string_view matrix_form = R"html(<table id="matrix" class="matrix">
<thead><tr><th>Build</th>{{#platforms}}<th>{{name}}</th>{{/platforms}}</tr></thead>
<tbody>{{#builds}}<tr><th>{{name}}</th>{{#cells}}{{^words}}<td></td>{{/words}}{{#words}}<td class="{{colour}}">
<a href="{{page}}">{{words}}</a><small>{{detail}}{{#log}} &middot; <a href="{{log}}">log</a>{{/log}}</small></td>{{/words}}{{/cells}}</tr>
{{/builds}}</tbody></table>)html";

constexpr std::string_view boards_form = R"html(<h2 id="boards">Boards</h2>{{filter}}
<table id="board-table"><thead><tr><th>Board</th><th>Platform</th><th>State</th><th class="number">Tests</th><th>Notes</th></tr></thead>
<tbody>{{#boards}}<tr id="board-{{key}}"><th>{{name}}{{#console}} <small><a href="{{console}}">console</a></small>{{/console}}</th>
<td>{{platform}}</td><td class="{{colour}}">{{state}}</td><td class="number">{{tests}}</td><td class="dim{{#note}} note{{/note}}">{{note}}</td></tr>
{{/boards}}</tbody></table>)html";

constexpr std::string_view run_form = R"html(<h1>Run {{id}}: <span class="{{colour}}">{{words}}</span></h1>
{{#has_builds}}<p>{{tally}}{{#is_publishing}}. Its package is still to be made and published, which may yet fail.{{/is_publishing}}</p>{{/has_builds}}
{{troubles}}
<div id="problems">{{#problems}}<pre class="problem">{{problems}}</pre>{{/problems}}
{{#has_warnings}}<p class="problem">Boards that need a look:{{#warnings}} <a href="#board-{{key}}">{{name}}</a>{{/warnings}}</p>{{/has_warnings}}</div>
<p class="dim">{{time}}{{#revision}}, commit {{revision}}{{/revision}}{{#duration}}, {{duration}}{{/duration}}
{{#files}} &middot; <a href="{{address}}">{{name}}</a>{{/files}}</p>
<dl>{{#properties}}<dt>{{key}}</dt><dd>{{value}}</dd>{{/properties}}</dl>
{{provenance}}
{{#has_builds}}<h2>Builds</h2>
{{matrix}}{{/has_builds}}
{{boards}}
{{#has_earlier}}<h2>Earlier runs</h2>
<table id="runs"><thead><tr><th>Run</th><th>Outcome</th><th>Tests</th><th>Started</th><th>Commit</th></tr></thead>
<tbody>{{#earlier}}<tr id="run-{{id}}"><td class="number">{{#page}}<a href="{{page}}">{{id}}</a>{{/page}}{{^page}}{{id}}{{/page}}</td>
<td class="{{colour}}">{{words}}</td><td>{{tally}}</td><td>{{time}}</td><td><code>{{revision}}</code></td></tr>
{{/earlier}}</tbody></table>{{/has_earlier}})html";

pages::Html start_html(const history::Run& run) {
  constexpr int64_t last_second = 9'000'000'000;  // that the clock can hold
  return pages::time_html(
      std::chrono::system_clock::from_time_t(std::clamp<int64_t>(run.started, 0, last_second)));
}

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
        {"detail", abridge(status.detail)},
        {"page", root + address_of_build(run.id, build.id)},
        {"log", link_to(log, root)}};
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

pages::Html FarmPages::board_table(const history::Run& run, const std::string& root, pages::Rows& warnings) {
  constexpr size_t max_unfiltered = 10;
  pages::Rows rows;
  history::Query row = database_.query(
      "SELECT name, platform, state, tests, note FROM boards WHERE run = ? ORDER BY rowid", run.id);
  while (row.next()) {
    const std::string state = row.text(2) == board_state::in_use && !is_live(run) ? "cut short" : row.text(2);
    rows.push_back({{"name", row.text(0)},
                    {"key", plain_name(row.text(0))},
                    {"platform", row.text(1)},
                    {"state", state},
                    {"colour", state == board_state::ready || state == board_state::unused ? "plain"
                               : state == board_state::in_use                              ? "blue"
                                                                                           : "amber"},
                    {"tests", pages::count_text(static_cast<uint64_t>(row.integer(3)))},
                    {"console", link_to(folder::run(run.id) + folder::console(row.text(0)), root)},
                    {"note", pages::log_text(row.text(4))}});
    if (!row.text(4).empty() && state != board_state::unavailable && state != board_state::offline)
      warnings.push_back(rows.back());
  }
  if (rows.empty()) return {};
  const pages::Filter filter{
      "#board-table > tbody > tr", "boards", {{"show", "All states", {{"wrong", "out of use"}}}}};
  return pages::render(boards_form,
                       {{"filter", rows.size() > max_unfiltered ? pages::filter_form(filter) : pages::Html()},
                        {"boards", rows}});
}

pages::Html FarmPages::provenance(const history::Run& run, const BuildRow* build) {
  RunStart start{.manx_version = ""};
  for (const history::TestedImage& image : questions_.images_of(run.id)) {
    const history::Subject& of = image.subject;
    if (build != nullptr && (of.build != build->name || of.platform != build->platform)) continue;
    merge_fact(start.manx_version, image.manx_version);
    start.images.push_back({.path = fmt::format("{} of {}", of.path, of.build),
                            .board = of.platform,
                            .provenance = image.provenance});
  }
  if (start.images.empty()) return {};
  return {R"(<details id="provenance"><summary>Images and tools</summary>)" + provenance_html(start).markup +
          "</details>"};
}

pages::Rows FarmPages::earlier_runs() {
  pages::Rows rows;
  for (auto run = latest_.begin() + 1; run != latest_.end(); ++run) {
    const std::string page = folder::run(run->id) + "index.html";
    const Status status = status_of(*run);
    rows.push_back({{"id", run->id},
                    {"page", link_to(page, "")},
                    {"time", start_html(*run)},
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

PageContent FarmPages::run_page(const history::Run& run, bool is_front) {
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
  std::string problems;
  for (history::Query row = database_.query("SELECT message FROM problems WHERE run = ? LIMIT 100", run.id);
       row.next();)
    problems += indent(row.text(0), "");
  const std::vector<BuildRow> builds = builds_of(run.id);
  std::vector<Trouble> troubles;
  const size_t trouble_count = add_troubles(run, builds, root, troubles);
  pages::Rows warnings;
  const pages::Html boards = board_table(run, root, warnings);
  const pages::Rows earlier = is_front ? earlier_runs() : pages::Rows();
  return {fmt::format("farm run {}, {}", run.id, status.words),
          pages::render(run_form, {{"id", run.id},
                                   {"colour", status.colour},
                                   {"words", status.words},
                                   {"tally", tally_of(run)},
                                   {"is_publishing", is_running_ && run.exit_code && run.id == latest_[0].id},
                                   {"troubles", trouble_list(troubles, trouble_count)},
                                   {"problems", pages::log_text(problems)},
                                   {"has_warnings", !warnings.empty()},
                                   {"warnings", warnings},
                                   {"time", start_html(run)},
                                   {"revision", run.short_revision()},
                                   {"duration", run.exit_code ? pages::duration_text(run.seconds) : ""},
                                   {"files", files},
                                   {"properties", properties},
                                   {"provenance", provenance(run, nullptr)},
                                   {"has_builds", !builds.empty()},
                                   {"matrix", matrix(run, builds, root)},
                                   {"boards", boards},
                                   {"has_earlier", !earlier.empty()},
                                   {"earlier", earlier}})};
}

}  // namespace manx::farm
