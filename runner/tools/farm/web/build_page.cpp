// build_page.cpp: every result of one build in one run, with what went wrong first.
#include <fmt/format.h>

#include "report/result_text.hpp"
#include "tools/farm/folder.hpp"
#include "tools/farm/web/farm_pages.hpp"

namespace manx::farm {
namespace {

constexpr size_t max_result_rows = 2000;
constexpr size_t max_detail_bytes = size_t{4} << 20;

constexpr std::string_view build_form =
    R"html(<h1>{{name}} for {{platform}}: <span class="{{colour}}">{{words}}</span></h1>
<p><a href="index.html">Run {{run}}</a> &middot; {{detail}}{{#log}} &middot; <a href="{{log}}">build log</a>{{/log}}</p>
{{#note}}<pre id="note">{{note}}</pre>{{/note}}
{{troubles}}
{{provenance}}
{{#has_results}}<h2 id="tests">Tests</h2>{{filter}}
<table id="results"><thead><tr><th>Test</th><th>Verdict</th><th>Board</th><th class="number">Time</th><th>Notes</th></tr></thead>
<tbody>{{#results}}<tr id="r{{id}}" data-search="{{platform}}"><td class="code">{{#past}}<a href="{{past}}">{{test}}</a>{{/past}}{{^past}}{{test}}{{/past}}
<small>{{image}}{{tags}}</small></td><td class="{{verdict}}">{{verdict}}</td>
<td>{{#console}}<a href="{{console}}">{{board}}</a>{{/console}}{{^console}}{{board}}{{/console}}</td>
<td class="number">{{time}}{{#attempts}} <small>{{attempts}}&times;</small>{{/attempts}}</td><td{{#remark}} class="note"{{/remark}}>{{remark}}</td></tr>
{{#details}}<tr id="d{{id}}" class="detail"><td colspan="5"><pre>{{details}}</pre>{{#output}}<small>Output</small><pre>{{output}}</pre>{{/output}}</td></tr>{{/details}}
{{/results}}</tbody></table>
{{#is_cut}}<p id="cut">The run's results.jsonl has the rest.</p>{{/is_cut}}{{/has_results}}
<h2 id="history">Whether it built, oldest first</h2>
{{strip}}{{#breakage}}<p id="breakage">It {{breakage}}.</p>{{/breakage}})html";

// By test and image.
std::map<std::pair<int64_t, int64_t>, std::string> figures_in_run(history::Database& database, int64_t run,
                                                                  const std::string& build,
                                                                  const std::string& platform) {
  std::map<std::pair<int64_t, int64_t>, std::string> figures;
  history::Query row = database.query(
      "SELECT run, mean, least, most, low, high, test, image, name, unit "
      "FROM series JOIN images ON images.id = image "
      "CROSS JOIN measurements ON series = series.id AND run = ? WHERE build = ? AND platform = ?",
      run, build, platform);
  while (row.next())
    figures[{row.integer(6), row.integer(7)}] +=
        fmt::format("{} = {}\n", row.text(8), history::Point::in(row).description(row.text(9)));
  return figures;
}

}  // namespace

pages::Rows FarmPages::result_rows(const history::Run& run, const BuildRow& build, bool& is_cut) {
  auto figures = figures_in_run(database_, run.id, build.name, build.platform);
  std::map<std::string, std::string> consoles;  // by board
  pages::Rows results;
  size_t detail_bytes = 0;
  history::Query row = database_.query(
      "SELECT results.rowid, test, image, name, path, verdict, attempts, seconds, board, headline, "
      "details, output FROM images CROSS JOIN results INDEXED BY results_by_run "
      "ON run = ? AND image = images.id JOIN tests ON tests.id = test WHERE build = ? AND platform = ? "
      "ORDER BY details = '', verdict = 'error', verdict != 'not-run', verdict = 'pass', name, path LIMIT ?",
      run.id, build.name, build.platform, max_result_rows);
  while (row.next()) {
    const std::string details = detail_bytes < max_detail_bytes ? pages::log_text(row.text(10)) : "";
    const std::string output = details.empty() ? "" : pages::log_text(row.text(11));
    detail_bytes += details.size() + output.size();
    const std::string headline = details.empty() && !row.text(9).empty() ? row.text(9) + '\n' : "";
    std::string tags;
    for (const std::string& tag : questions_.tags({row.integer(1), row.integer(2)}, run.id))
      tags += " @" + tag;
    const auto [console, is_new] = consoles.try_emplace(row.text(8));
    if (is_new) console->second = link_to(folder::run(run.id) + folder::console(row.text(8)), "../../");
    results.push_back(
        {{"id", row.integer(0)},
         {"test", row.text(3)},
         {"past", link_to(address_of_test(row.integer(1)), "../../")},
         {"image", row.text(4)},
         {"tags", tags},
         {"verdict", row.text(5)},
         {"attempts", row.integer(6) > 1 ? pages::count_text(static_cast<uint64_t>(row.integer(6))) : ""},
         {"time", row.integer(6) != 0 ? pages::duration_text(row.real(7).value_or(0)) : ""},
         {"board", row.text(8)},
         {"console", console->second},
         {"remark", pages::log_text(headline + figures[{row.integer(1), row.integer(2)}])},
         {"details", details},
         {"output", output}});
  }
  is_cut = results.size() < count_results(build.tally) || detail_bytes >= max_detail_bytes;
  return results;
}

PageContent FarmPages::build_page(const history::Run& run, const BuildRow& build) {
  bool is_cut = false;
  pages::Rows results = result_rows(run, build, is_cut);
  pages::Choice verdicts{"show", "All verdicts", {{"wrong", "went wrong"}}};
  for (const std::string_view name : verdict_names) verdicts.options.emplace_back(name, name);
  // The heading tells of the build itself.
  std::vector<Trouble> troubles;
  const size_t trouble_count = results.empty() ? 0 : add_troubles(run, {build}, "../../", troubles);
  const std::optional<history::Breakage> breakage = questions_.breakage(build.subject(), run.id);
  const Status status = status_of(run, build);
  return {
      fmt::format("{} for {}, {}", build.name, build.platform, status.words),
      pages::render(
          build_form,
          {{"name", build.name},
           {"platform", build.platform},
           {"colour", status.colour},
           {"words", status.words},
           {"detail", status.detail},
           {"run", run.id},
           {"log", link_to(folder::run(run.id) + folder::build_log(build.name, build.platform), "../../")},
           {"note", build.note != status.detail ? pages::log_text(build.note) : ""},
           {"troubles", trouble_list(troubles, trouble_count)},
           {"provenance", provenance(run, &build)},
           {"has_results", !results.empty()},
           {"filter", pages::filter_form({"#results > tbody > tr", "tests", {verdicts}})},
           {"results", std::move(results)},
           {"is_cut", is_cut},
           {"strip", strip(questions_.course(build.subject(), questions_.days_before(run, verdict_days)))},
           {"breakage", breakage ? breakage->description() : ""}})};
}

}  // namespace manx::farm
