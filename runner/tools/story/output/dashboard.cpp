#include "tools/story/output/dashboard.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cctype>
#include <functional>
#include <set>

#include "support/text.hpp"
#include "tools/pages/page.hpp"

namespace manx::story {
namespace {

constexpr const char* dashboard_template = R"html(<h1>Stories by iteration</h1>
<div class="charts">{{#charts}}{{chart}}{{/charts}}</div>
<h2>Figures</h2>
<p class="dim">The change since the iteration before is in parentheses. A concept, relationship or operation is known
if a story speaks of it, tested if such a case has passed or failed, and passing if none has failed.</p>
<div class="scroll"><table id="figures"><thead><tr><th>Iteration</th>
{{#iterations}}<th class="number"><a href="#i{{index}}">{{name}}</a></th>{{/iterations}}</tr></thead><tbody>
{{#figures}}<tr><th>{{figure}}</th>{{#cells}}<td class="number">{{cell}}</td>{{/cells}}</tr>{{/figures}}
</tbody></table></div>
{{#latest_first}}<h2 id="i{{index}}">Iteration {{name}}</h2>
<dl>{{#changes}}<dt>{{change}}</dt><dd>{{facts}}</dd>{{/changes}}</dl>
<details{{#is_latest}} open{{/is_latest}}><summary>{{case_count}}</summary>
<table><thead><tr><th>Case</th><th>Priority</th><th>Verdict</th><th class="number">Concepts</th>
<th class="number">Relationships</th><th class="number">Operations</th></tr></thead><tbody>
{{cases}}</tbody></table></details>{{/latest_first}})html";

constexpr FactKind measured_kinds[] = {FactKind::noun, FactKind::relationship, FactKind::operation};

struct Level {
  const char* name;
  std::set<std::string> Knowledge::* keys;
};
constexpr Level levels[] = {
    {"known", &Knowledge::known}, {"tested", &Knowledge::tested}, {"passing", &Knowledge::passing}};

// Every figure is a series of one of these.
std::vector<pages::Chart> charts_of(const std::vector<Iteration>& iterations) {
  using Kind = pages::Chart::Kind;
  std::vector<pages::Chart> charts;
  const auto add_chart = [&](Kind kind, std::string title) {
    charts.push_back({.kind = kind, .title = std::move(title), .x_title = "iteration"});
    for (const Iteration& iteration : iterations) charts.back().labels.push_back(iteration.name);
  };
  const auto add_series = [&](std::string_view name, const auto& measure) {
    pages::Series& series = charts.back().series.emplace_back(pages::Series{std::string(name), {}});
    for (const Iteration& iteration : iterations)
      series.values.push_back(static_cast<double>(std::invoke(measure, iteration)));
  };
  add_chart(Kind::bars, "Size");
  add_series("stories", &Iteration::story_count);
  add_series("cases", &Iteration::case_count);
  add_chart(Kind::stacked_bars, "Verdicts");
  for (const Verdict verdict : {Verdict::pass, Verdict::fail, Verdict::error, Verdict::not_run})
    add_series(name_of(verdict), [&](const Iteration& one) { return one.tally.count(verdict); });
  for (const FactKind kind : measured_kinds) {
    std::string title = fmt::format("{}s", fact_kind_names[static_cast<size_t>(kind)]);
    title[0] = static_cast<char>(std::toupper(title[0]));
    add_chart(Kind::bars, title);
    for (const Level& level : levels)
      add_series(level.name,
                 [&](const Iteration& one) { return count_of_kind(one.knowledge.*level.keys, kind); });
  }
  return charts;
}

// "7 (+2)"
std::string figure_at(const pages::Series& series, size_t index) {
  const double change = index == 0 ? 0 : series.values[index] - series.values[index - 1];
  return fmt::format("{:.0f}{}", series.values[index], change == 0 ? "" : fmt::format(" ({:+.0f})", change));
}

pages::Rows changes_between(const Knowledge& before, const Knowledge& now) {
  pages::Rows rows;
  const auto add = [&](const char* change, const std::set<std::string>& all,
                       const std::set<std::string>& except) {
    std::vector<std::string> keys;
    std::ranges::set_difference(all, except, std::back_inserter(keys));
    if (!keys.empty())
      rows.push_back({{"change", change}, {"facts", fmt::format("{}", fmt::join(keys, ", "))}});
  };
  add("Newly known", now.known, before.known);
  add("No longer known", before.known, now.known);
  add("Not tested", now.known, now.tested);
  add("Failing", now.tested, now.passing);
  return rows;
}

// There may be 100,000 of these, which a template would take too long over.
std::string verdict_row(const Iteration& iteration, const StoredCase& test) {
  std::vector<std::string> platforms;
  std::string notes;
  const Verdict verdict = iteration.verdict(test.id);
  for (const StoredVerdict& one : iteration.latest(test.id)) {
    platforms.push_back(one.verdict == verdict ? one.platform
                                               : fmt::format("{} on {}", name_of(one.verdict), one.platform));
    if (one.verdict != Verdict::pass && !contains(notes, one.note)) notes += indent(one.note, "");
  }
  std::ranges::sort(platforms);
  std::string row = fmt::format(
      R"(<tr><td title="{0}">{1}{2}</td><td>{3}</td><td class="{4}">{4}<br><small>{5}</small></td>)",
      pages::escape(test.id).markup, pages::escape(test.title).markup,
      notes.empty() ? "" : "<pre>" + pages::escape(notes).markup + "</pre>",
      pages::escape(test.priority).markup, name_of(verdict),
      pages::escape(fmt::format("{}", fmt::join(platforms, ", "))).markup);
  const std::set<std::string> keys = keys_of(test.facts);
  for (const FactKind kind : measured_kinds)
    row += fmt::format(R"(<td class="number">{}</td>)", count_of_kind(keys, kind));
  return row + "</tr>\n";
}

pages::Fields iteration_section(const std::vector<Iteration>& iterations, size_t index) {
  const Iteration& iteration = iterations[index];
  pages::Html cases;
  for (const StoredSource& source : iteration.sources) {
    for (const StoredCase& test : source.cases) cases.markup += verdict_row(iteration, test);
  }
  return {{"index", index},
          {"name", iteration.name},
          {"is_latest", index + 1 == iterations.size()},
          {"changes",
           changes_between(index == 0 ? Knowledge() : iterations[index - 1].knowledge, iteration.knowledge)},
          {"case_count", count_of(iteration.case_count(), "case")},
          {"cases", std::move(cases)}};
}

}  // namespace

std::string dashboard_page(const std::vector<Iteration>& iterations) {
  pages::Rows charts;
  pages::Rows figures;
  for (const pages::Chart& chart : charts_of(iterations)) {
    charts.push_back({{"chart", draw(chart)}});
    for (const pages::Series& series : chart.series) {
      pages::Rows cells;
      for (size_t index = 0; index < iterations.size(); ++index)
        cells.push_back({{"cell", figure_at(series, index)}});
      figures.push_back({{"figure", chart.title + ": " + series.name}, {"cells", std::move(cells)}});
    }
  }
  pages::Rows names;
  pages::Rows sections;
  for (size_t index = 0; index < iterations.size(); ++index) {
    names.push_back({{"index", index}, {"name", iterations[index].name}});
    sections.push_back(iteration_section(iterations, iterations.size() - 1 - index));
  }
  return pages::page_text({.title = "Manx: stories by iteration",
                           .body = pages::render(dashboard_template, {{"charts", std::move(charts)},
                                                                      {"figures", std::move(figures)},
                                                                      {"iterations", std::move(names)},
                                                                      {"latest_first", std::move(sections)}}),
                           .style = "td[class] { white-space: nowrap; }"});
}

std::string dashboard_text(const std::vector<Iteration>& iterations) {
  const std::vector<pages::Chart> charts = charts_of(iterations);
  std::string text;
  for (size_t index = 0; index < iterations.size(); ++index) {
    text += fmt::format("iteration {}\n", iterations[index].name);
    for (const pages::Chart& chart : charts) {
      std::vector<std::string> parts;
      for (const pages::Series& series : chart.series)
        parts.push_back(series.name + ' ' + figure_at(series, index));
      text += fmt::format("  {:<14} {}\n", lower_case(chart.title), fmt::join(parts, ", "));
    }
  }
  return text;
}

}  // namespace manx::story
