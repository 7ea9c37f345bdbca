#include "tools/story/output/dashboard.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cctype>
#include <functional>
#include <set>

#include "support/text.hpp"
#include "tools/story/output/page_parts.hpp"

namespace manx::story {
namespace {

constexpr const char* dashboard_template =
    R"html(<h1 class="{{colour}}">Iteration {{latest}}: {{verdict}}</h1>
{{#caveat}}<p class="problem">Warning: {{caveat}}.</p>{{/caveat}}{{failures}}
<nav><a href="#cases">Cases</a><a href="#i{{latest_index}}">Concepts</a><a href="#figures">Figures</a></nav>
<div class="charts">{{#charts}}{{chart}}{{/charts}}</div>
<h2>Figures</h2>
<p class="dim">The change since the iteration before is in parentheses. A concept, relationship or operation is known
if a story speaks of it, tested if such a step has run, and passing if no such step has failed.
An operation also fails with the Then that checks it.</p>
<table id="figures"><thead><tr><td></td>{{#charts}}<th colspan="{{span}}">{{title}}</th>{{/charts}}</tr><tr><th>Iteration</th>
{{#figures}}<th class="number">{{figure}}</th>{{/figures}}</tr></thead><tbody>
{{#iterations}}<tr><th><a href="#i{{index}}">{{name}}</a></th>{{#cells}}<td class="number">{{cell}}</td>{{/cells}}</tr>
{{/iterations}}</tbody></table>
{{#iterations}}<h2 id="i{{index}}">Iteration {{name}}</h2>
<dl>{{#changes}}<dt>{{change}}</dt><dd>{{#is_long}}<details><summary>{{count}}</summary>{{/is_long}}{{facts}}{{#is_long}}</details>{{/is_long}}</dd>{{/changes}}</dl>
<details{{#is_latest}} open{{/is_latest}}><summary>{{case_count}}</summary>{{#is_latest}}{{filter}}{{/is_latest}}
<table class="cases"{{#is_latest}} id="cases"{{/is_latest}}><thead><tr><th>Case</th><th>Verdict</th><th>Priority</th><th class="number">Concepts</th>
<th class="number">Relationships</th><th class="number">Operations</th></tr></thead><tbody>
{{cases}}</tbody></table></details>{{/iterations}})html";

constexpr FactKind measured_kinds[] = {FactKind::noun, FactKind::relationship, FactKind::operation};

template <class Keys>
size_t count_of_kind(const Keys& keys, FactKind kind) {
  const std::string_view word = fact_kind_names[static_cast<size_t>(kind)];
  return static_cast<size_t>(
      std::ranges::count_if(keys, [&](std::string_view key) { return key.starts_with(word); }));
}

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
    if (keys.empty()) return;
    rows.push_back({{"change", change},
                    {"is_long", keys.size() > 20},
                    {"count", pages::count_text(keys.size()) + " facts"},
                    {"facts", fmt::format("{}", fmt::join(keys, ", "))}});
  };
  add("Failing", now.tested, now.passing);
  add("Not tested", now.known, now.tested);
  add("Newly known", now.known, before.known);
  add("No longer known", before.known, now.known);
  return rows;
}

// The verdict on the platform that tells most. Null if the case has passed, or was never tried.
const StoredVerdict* trouble_of(const Iteration& iteration, const StoredCase& test) {
  const Verdict verdict = iteration.verdict(test.id);
  const std::vector<StoredVerdict>& all = iteration.latest(test.id);
  const auto found = std::ranges::find(all, verdict, &StoredVerdict::verdict);
  return verdict == Verdict::pass || found == all.end() ? nullptr : &*found;
}

std::string row_anchor(size_t iteration, std::string_view id) { return fmt::format("i{}-{}", iteration, id); }

// "Before: pass in 4, fail in 3", with links.
std::string earlier_verdicts(const std::vector<Iteration>& iterations, size_t index, const StoredCase& test) {
  constexpr size_t max_shown = 5;
  std::vector<std::string> links;
  while (index-- != 0 && links.size() < max_shown) {
    if (iterations[index].latest(test.id).empty()) continue;
    links.push_back(fmt::format(
        R"(<a href="#{}">{} in {}</a>)", pages::escape(row_anchor(index, test.id)).markup,
        name_of(iterations[index].verdict(test.id)), pages::escape(iterations[index].name).markup));
  }
  return links.empty() ? "" : fmt::format("<small>Before: {}</small>", fmt::join(links, ", "));
}

// There may be 100,000 of these, which a template would take too long over.
std::string verdict_row(const std::vector<Iteration>& iterations, size_t index, const StoredCase& test) {
  const Iteration& iteration = iterations[index];
  std::vector<std::string> platforms;
  std::string notes;
  const Verdict verdict = iteration.verdict(test.id);
  for (const StoredVerdict& one : iteration.latest(test.id)) {
    platforms.push_back(one.verdict == verdict ? one.platform
                                               : fmt::format("{} on {}", name_of(one.verdict), one.platform));
    if (one.verdict != Verdict::pass && !contains(notes, one.note)) notes += indent(one.note, "");
  }
  std::ranges::sort(platforms);
  if (!notes.empty())
    notes = fmt::format("<pre>{}</pre>{}", pages::escape(pages::log_text(notes)).markup,
                        earlier_verdicts(iterations, index, test));
  const std::string id = pages::escape(test.id).markup;
  std::string row = fmt::format(
      R"(<tr id="{0}" data-priority="{4}"><td class="note">{1}<br><small>{2}</small>{3}</td>)"
      R"(<td class="{5}">{5}<br><small>{6}</small></td><td>{4}</td>)",
      row_anchor(index, id), pages::escape(test.title).markup, id, notes, pages::escape(test.priority).markup,
      name_of(verdict), pages::escape(fmt::format("{}", fmt::join(platforms, ", "))).markup);
  const std::vector<std::string_view> keys = split(test.facts, "\n");
  for (const FactKind kind : measured_kinds)
    row += fmt::format(R"(<td class="number">{}</td>)", count_of_kind(keys, kind));
  return row + "</tr>\n";
}

pages::Fields iteration_section(const std::vector<Iteration>& iterations, size_t index,
                                const std::vector<pages::Chart>& charts) {
  const Iteration& iteration = iterations[index];
  pages::Html cases;
  for (const StoredSource& source : iteration.sources) {
    for (const StoredCase& test : source.cases) cases.markup += verdict_row(iterations, index, test);
  }
  pages::Rows cells;
  for (const pages::Chart& chart : charts) {
    for (const pages::Series& series : chart.series) cells.push_back({{"cell", figure_at(series, index)}});
  }
  return {{"index", index},
          {"name", iteration.name},
          {"is_latest", index + 1 == iterations.size()},
          {"cells", std::move(cells)},
          {"changes",
           changes_between(index == 0 ? Knowledge() : iterations[index - 1].knowledge, iteration.knowledge)},
          {"case_count", count_of(iteration.case_count(), "case")},
          {"cases", std::move(cases)}};
}

pages::Html failures_of_latest(const std::vector<Iteration>& iterations) {
  std::vector<Trouble> troubles;
  for (const StoredSource& source : iterations.back().sources) {
    for (const StoredCase& test : source.cases) {
      const StoredVerdict* one = trouble_of(iterations.back(), test);
      if (one == nullptr) continue;
      troubles.push_back(
          {one->verdict, row_anchor(iterations.size() - 1, test.id), source.is_epic ? test.id : test.title,
           fmt::format("{} on {}{}: {}", name_of(one->verdict), one->platform,
                       one->step != 0 ? fmt::format(" at step {}", one->step) : "", first_line(one->note))});
    }
  }
  return failures_html(std::move(troubles));
}

}  // namespace

std::string dashboard_page(const std::vector<Iteration>& iterations, const std::string& caveat) {
  const std::vector<pages::Chart> charts = charts_of(iterations);
  pages::Rows drawings;
  pages::Rows figures;
  for (const pages::Chart& chart : charts) {
    drawings.push_back({{"chart", draw(chart)}, {"title", chart.title}, {"span", chart.series.size()}});
    for (const pages::Series& series : chart.series) figures.push_back({{"figure", series.name}});
  }
  pages::Rows sections;
  for (size_t index = iterations.size(); index-- != 0;)
    sections.push_back(iteration_section(iterations, index, charts));
  const pages::Choice verdicts{"show",
                               "All verdicts",
                               {{"wrong", "not passed"},
                                {"pass", "pass"},
                                {"fail", "fail"},
                                {"error", "error"},
                                {"not-run", "not-run"}}};
  const Iteration& latest = iterations.back();
  return pages::page_text(
      {.title = "Manx: stories by iteration",
       .body = pages::render(
           dashboard_template,
           {{"colour", colour_of(latest.tally, !caveat.empty())},
            {"caveat", caveat},
            {"latest", latest.name},
            {"latest_index", iterations.size() - 1},
            {"verdict", tally(latest.tally)},
            {"failures", failures_of_latest(iterations)},
            {"filter", pages::filter_form({"#cases > tbody > tr", "cases", {verdicts, priority_choice()}})},
            {"charts", std::move(drawings)},
            {"figures", std::move(figures)},
            {"iterations", std::move(sections)}}),
       .style = story_style,
       // A history keeps no tags of cases.
       .script = R"(document.forms[0].text.placeholder = "Search";)"});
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
