// build_page.cpp: every result of one build in one run, with what went wrong first.
#include <fmt/format.h>

#include "tools/farm/folder.hpp"
#include "tools/farm/web/farm_pages.hpp"

namespace manx::farm {
namespace {

constexpr size_t max_result_rows = 2000;
constexpr size_t max_detail_bytes = size_t{4} << 20;

constexpr std::string_view build_form =
    R"html(<h1>{{name}} for {{platform}}: <span class="{{colour}}">{{words}}</span></h1>
<p class="dim"><a href="index.html">Run {{run}}</a> &middot; {{detail}}{{#log}} &middot; <a href="{{log}}">build log</a>{{/log}}</p>
{{#note}}<pre>{{note}}</pre>{{/note}}
{{#has_results}}<h2>Tests</h2>
<div class="scroll"><table><thead><tr><th>Test</th><th>Image</th><th>Verdict</th><th class="number">Iterations</th>
<th class="number">Seconds</th><th>Board</th><th></th></tr></thead>
<tbody>{{#results}}<tr id="r{{id}}"><td class="code">{{test}}</td><td class="dim">{{image}}</td><td class="{{verdict}}">{{verdict}}</td>
<td class="number">{{attempts}}</td><td class="number">{{seconds}}</td>
<td>{{#console}}<a href="{{console}}">{{board}}</a>{{/console}}{{^console}}{{board}}{{/console}}</td><td class="note">{{remark}}</td></tr>
{{#details}}<tr><td colspan="7"><pre>{{details}}</pre>{{#output}}<small>Output</small><pre>{{output}}</pre>{{/output}}</td></tr>{{/details}}
{{/results}}</tbody></table></div>
{{#is_cut}}<p>The run's results.jsonl has the rest.</p>{{/is_cut}}{{/has_results}})html";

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

std::string FarmPages::build_page(const history::Run& run, const BuildRow& build) {
  auto figures = figures_in_run(database_, run.id, build.name, build.platform);
  const auto if_there = [&](const std::string& file) {
    return has_file(folder::run(run.id) + file) ? file : "";
  };
  pages::Rows results;
  size_t detail_bytes = 0;
  history::Query row = database_.query(
      "SELECT results.rowid, test, image, name, path, verdict, attempts, seconds, board, headline, "
      "details, output FROM images CROSS JOIN results INDEXED BY results_by_run "
      "ON run = ? AND image = images.id JOIN tests ON tests.id = test "
      "WHERE build = ? AND platform = ? ORDER BY details = '', verdict = 'pass', path, name LIMIT ?",
      run.id, build.name, build.platform, max_result_rows);
  while (row.next()) {
    const std::string details = detail_bytes < max_detail_bytes ? row.text(10) : "";
    const std::string output = details.empty() ? "" : row.text(11);
    detail_bytes += details.size() + output.size();
    const std::string headline = details.empty() && !row.text(9).empty() ? row.text(9) + '\n' : "";
    results.push_back({{"id", row.integer(0)},
                       {"test", link_to_test(row.integer(1), row.text(3), "../../")},
                       {"image", row.text(4)},
                       {"verdict", row.text(5)},
                       {"attempts", row.integer(6)},
                       {"seconds", fmt::format("{:.3f}", row.real(7).value_or(0))},
                       {"board", row.text(8)},
                       {"console", if_there(folder::console(row.text(8)))},
                       {"remark", headline + figures[{row.integer(1), row.integer(2)}]},
                       {"details", details},
                       {"output", output}});
  }
  const Status status = status_of(run, build);
  const bool is_cut = results.size() == max_result_rows || detail_bytes >= max_detail_bytes;
  const pages::Html body =
      pages::render(build_form, {{"name", build.name},
                                 {"platform", build.platform},
                                 {"colour", status.colour},
                                 {"words", status.words},
                                 {"detail", status.detail},
                                 {"run", run.id},
                                 {"log", if_there(folder::build_log(build.name, build.platform))},
                                 {"note", build.note},
                                 {"has_results", !results.empty()},
                                 {"results", std::move(results)},
                                 {"is_cut", is_cut}});
  return finish(fmt::format("{} for {}, {}", build.name, build.platform, status.words), body, "../../",
                status.colour == "blue" ? 5 : 0);
}

}  // namespace manx::farm
