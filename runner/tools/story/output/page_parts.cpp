#include "tools/story/output/page_parts.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <functional>
#include <span>

#include "report/result_text.hpp"
#include "system/notices.hpp"
#include "tools/pages/diagram.hpp"
#include "tools/story/output/diagrams.hpp"

namespace manx::story {
namespace {

// So that the list of failures stays on the first screen.
std::string cut_short(std::string_view text) {
  size_t end = 130;
  if (text.size() <= end) return std::string(text);
  while (end != 0 && (text[end] & 0xc0) == 0x80) --end;
  return std::string(text.substr(0, end)) + "...";
}

}  // namespace

const char* const story_style = R"css(
.steps { margin: .3em 0 .8em; padding-left: 2.2em; }
ul.steps, ul.path { list-style: none; padding-left: min(1.2em, 2vw); }
.steps pre, table.examples { margin: .3em 0; }
h3 { font-size: 1.1em; border-top: 1px solid var(--rule); padding-top: .8em; }
h4, h5 { margin: 1em 0 .2em; font-size: 1em; }
#cases summary { color: inherit; }
#contents { columns: 18rem; }
@media screen and (min-width: 900px) { #cases > tbody > tr > .code { width: 14em; } }
#figures [colspan] { text-align: center; }
@media screen { #figures :is(th, td) { padding-inline: 5px; } }
@media screen and (max-width: 640px) {
  .cases > thead { display: none; }
  .cases > tbody { display: block; }
  .cases > tbody > tr { display: flex; flex-wrap: wrap; border-bottom: 1px solid var(--rule); }
  .cases > tbody > tr > td { border: 0; }
  .cases > tbody > tr > :is(.note, :has(> details)) { width: 100%; }
  .cases > tbody > tr > :is(.number, :empty) { display: none; }
}
)css";

pages::Html inline_diagram(const std::string& dot) { return {draw_diagram(dot)}; }

std::string anchor_of(const Source& source) {
  return fmt::format("s{:x}", stable_hash(stable_hash(0, source.key), source.name));
}

pages::Html table_html(const std::vector<Row>& table) {
  std::string markup;
  for (const Row& row : table) {
    const bool is_header = &row == table.data();
    markup += is_header ? "<thead><tr>" : "<tr>";
    for (const std::string& cell : row)
      markup += fmt::format("<{0}>{1}</{0}>", is_header ? "th" : "td", pages::escape(cell).markup);
    markup += is_header ? "</tr></thead>" : "</tr>";
  }
  return {table.empty() ? "" : R"(<table class="examples">)" + markup + "</table>"};
}

pages::Html steps_html(const Steps& steps) {
  std::string markup = R"(<ul class="steps">)";
  for (const Sentence& step : steps) {
    markup +=
        fmt::format("<li><b>{}</b>{}", pages::escape(step.keyword).markup, pages::escape(step.text).markup);
    if (step.doc_string)
      markup += fmt::format("<pre>{}</pre>", pages::escape(step.doc_string->content).markup);
    markup += table_html(step.table).markup + "</li>";
  }
  return {markup + "</ul>"};
}

pages::Choice priority_choice() {
  return {"priority", "All priorities", {{"high", "high"}, {"medium", "medium"}, {"low", "low"}}};
}

std::string_view colour_of(const Summary& cases, bool may_be_stale) {
  if (cases.count(Verdict::fail) != 0) return "red";
  return may_be_stale || count_wrong(cases) != 0 || cases.count(Verdict::pass) == 0 ? "amber" : "green";
}

pages::Html failures_html(std::vector<Trouble> troubles) {
  constexpr size_t max_listed = 10;
  std::ranges::stable_sort(troubles, std::greater(),
                           [](const Trouble& one) { return severity(one.verdict); });
  pages::Rows rows;
  for (const Trouble& one : std::span(troubles).first(std::min(troubles.size(), max_listed))) {
    rows.push_back({{"anchor", one.anchor},
                    {"name", cut_short(one.name)},
                    {"why", cut_short(pages::log_text(first_line(one.why)))}});
  }
  const size_t more = troubles.size() - rows.size();
  return pages::render(
      R"({{#any}}<ul class="failures">{{#rows}}<li><a href="#{{anchor}}">{{name}}</a> {{why}}</li>{{/rows}}
{{#more}}<li><a href="#{{next}}">and {{more}} more</a></li>{{/more}}</ul>{{/any}})",
      {{"any", !rows.empty()},
       {"rows", rows},
       {"more", more != 0 ? pages::count_text(more) : ""},
       {"next", more != 0 ? troubles[rows.size()].anchor : ""}});
}

pages::Html epics_html(const Backlog& backlog, const Painter& paint) {
  // Each drawing starts a process, so a page has only so many.
  constexpr size_t max_drawn = 100;
  pages::Rows epics;
  Progress progress(backlog.epics().size());
  for (const Epic& epic : backlog.epics()) {
    progress.show(epics.size(), epic.file);
    pages::Rows members;
    for (const Member& member : epic.members) {
      if (member.source() != nullptr)
        members.push_back({{"to", anchor_of(*member.source())}, {"member", member.source()->name}});
    }
    epics.push_back({{"anchor", anchor_of(epic)},
                     {"name", epic.name},
                     {"diagram", epics.size() < max_drawn ? paint(flow_diagram(epic)) : pages::Html{}},
                     {"members", std::move(members)}});
  }
  return pages::render(R"({{#any}}<h2 id="epics">Epics</h2>{{/any}}{{#epics}}<h3 id="{{anchor}}">{{name}}</h3>
{{diagram}}<ul>{{#members}}<li><a href="#{{to}}">{{member}}</a></li>{{/members}}</ul>{{/epics}})",
                       {{"any", !epics.empty()}, {"epics", epics}});
}

}  // namespace manx::story
