// troubles.cpp: the list of what went wrong, with which a page begins.
#include <fmt/format.h>

#include <algorithm>

#include "report/result_text.hpp"
#include "support/text.hpp"
#include "tools/farm/states.hpp"
#include "tools/farm/web/farm_pages.hpp"

namespace manx::farm {
namespace {

constexpr size_t max_open = 10;

// Of a build's output, the line that says most.
std::string cause_in(const std::string& note) {
  const std::string plain = pages::log_text(note);
  const std::vector<std::string_view> lines = split(plain, "\n");
  const auto error = std::ranges::find_if(lines, [](std::string_view line) {
    return contains(line, "| ") && contains(lower_case(line), "error");
  });
  return std::string(error != lines.end() ? error->substr(error->find("| ") + 2) : first_line(plain));
}

}  // namespace

pages::Html FarmPages::trouble_list(const std::vector<Trouble>& troubles, size_t total) {
  constexpr std::string_view items_form = R"html(<ul class="failures">{{#items}}<li>
{{#details}}<a class="code" href="{{details}}">{{name}}</a>{{/details}}{{^details}}<span class="code">{{name}}</span>{{/details}}
<span class="{{colour}}">{{words}}</span> {{where}}{{#why}}: <span class="code">{{why}}</span>{{/why}}
<small>{{since}}{{#past}} <a href="{{past}}">history</a>{{/past}}</small></li>{{/items}}</ul>)html";
  constexpr std::string_view list_form =
      R"html(<div id="troubles">{{first}}{{#more}}<details><summary>and {{more}} more</summary>
{{rest}}{{#is_cut}}<p>Only {{count}} are listed here.</p>{{/is_cut}}</details>{{/more}}</div>)html";
  std::array<pages::Rows, 2> parts;
  std::set<std::string> causes;
  for (const Trouble& trouble : troubles) {
    // Where not all fit, one cause must not crowd out the others.
    const bool is_repeat =
        !causes.insert(trouble.words + trouble.why).second && !trouble.why.empty() && total > max_open;
    parts[is_repeat || parts[0].size() == max_open ? 1 : 0].push_back(
        {{"name", trouble.name},
         {"details", trouble.details},
         {"colour", trouble.colour},
         {"words", trouble.words},
         {"where", trouble.where},
         {"why", abridge(pages::log_text(trouble.why))},
         {"since", trouble.since},
         {"past", trouble.past}});
  }
  const auto items = [&](const pages::Rows& rows) {
    return rows.empty() ? pages::Html() : pages::render(items_form, {{"items", rows}});
  };
  return pages::render(list_form,
                       {{"first", items(parts[0])},
                        {"more", total > max_open ? pages::count_text(total - parts[0].size()) : ""},
                        {"rest", items(parts[1])},
                        {"is_cut", total > troubles.size()},
                        {"count", troubles.size()}});
}

std::string FarmPages::since_when(const history::Subject& subject, int64_t run) {
  const std::optional<history::Breakage> breakage = questions_.breakage(subject, run);
  if (!breakage) return "";
  if (breakage->since.id == run) return "new in this run";
  return "since " + breakage->since.description();
}

// Failures come before what has no verdict, and within each, builds come before tests.
size_t FarmPages::add_troubles(const history::Run& run, const std::vector<BuildRow>& builds,
                               const std::string& root, std::vector<Trouble>& troubles) {
  size_t total = 0;
  const auto add_build = [&](const BuildRow& build, const Status& status) {
    ++total;
    const std::string page = root + address_of_build(run.id, build.id);
    troubles.push_back({"build " + build.name, page, status.colour, status.words, "for " + build.platform,
                        status.detail, status.colour == "red" ? since_when(build.subject(), run.id) : "",
                        page + "#history"});
  };
  const auto add_tests = [&](const BuildRow& build, size_t count, bool are_errors) {
    total += count;
    if (count == 0 || troubles.size() >= max_troubles) return;
    history::Query row = database_.query(
        "SELECT test, image, name, verdict, headline, board, results.rowid FROM images CROSS JOIN results "
        "INDEXED BY results_by_run ON run = ? AND image = images.id JOIN tests ON tests.id = test "
        "WHERE build = ? AND platform = ? AND verdict NOT IN ('pass', 'skip', 'not-run') "
        "AND (verdict = 'error') = ? "
        "ORDER BY row_number() OVER (PARTITION BY headline ORDER BY name) > 1, name, path LIMIT ?",
        run.id, build.name, build.platform, are_errors, max_open);
    while (row.next()) {
      const history::Subject subject{row.integer(0), row.integer(1), row.text(2), build.platform, build.name};
      troubles.push_back({row.text(2),
                          fmt::format("{}{}#r{}", root, address_of_build(run.id, build.id), row.integer(6)),
                          row.text(3), row.text(3),
                          fmt::format("in {} for {}{}{}", build.name, build.platform,
                                      row.text(5).empty() ? "" : ", on ", row.text(5)),
                          row.text(4), are_errors ? "" : since_when(subject, run.id),
                          link_to(address_of_test(row.integer(0)), root)});
    }
  };
  for (const BuildRow& build : builds) {
    if (build.state == state_name(BuildState::broken))
      add_build(build, {"red", "failed", cause_in(build.note)});
  }
  for (const BuildRow& build : builds)
    add_tests(
        build,
        count_wrong(build.tally) - build.tally.count(Verdict::error) - build.tally.count(Verdict::not_run),
        false);
  for (const BuildRow& build : builds) {
    add_tests(build, build.tally.count(Verdict::error), true);
    const Status status = status_of(run, build);
    const bool is_tested = build.state == state_name(BuildState::tested);
    if (const size_t unrun = build.tally.count(Verdict::not_run); unrun != 0 && is_tested) {
      add_build(build, {"amber", "not complete", count_of(unrun, "test") + " did not run"});
    } else if (status.colour == "amber" && !(is_tested && build.tally.count(Verdict::error) != 0)) {
      add_build(build, status);
    }
  }
  return total;
}

}  // namespace manx::farm
