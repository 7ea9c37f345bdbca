#include "tools/story/output/page_parts.hpp"

#include <fmt/format.h>

#include "system/notices.hpp"
#include "tools/pages/diagram.hpp"
#include "tools/story/output/diagrams.hpp"

namespace manx::story {

const char* const story_style = R"css(
ul.steps { list-style: none; margin: .3em 0 .8em; padding-left: 1.2em; }
ul.steps pre, table.examples { margin: .3em 0 .3em 1.2em; }
h3 { font-size: 1.1em; border-top: 1px solid var(--rule); padding-top: .8em; }
h4, h5 { margin: 1em 0 .2em; font-size: 1em; }
#cases td:first-child { white-space: nowrap; }
#cases summary { color: inherit; }
:target { outline: 2px solid var(--blue); outline-offset: 2px; }
)css";

pages::Html inline_diagram(const std::string& dot) { return {draw_diagram(dot)}; }

std::string anchor_of(const Source& source) {
  return fmt::format("s{:x}", stable_hash(stable_hash(0, source.key), source.name));
}

pages::Html table_html(const std::vector<Row>& table) {
  std::string markup;
  for (const Row& row : table) {
    markup += "<tr>";
    for (const std::string& cell : row)
      markup += fmt::format("<{0}>{1}</{0}>", &row == table.data() ? "th" : "td", pages::escape(cell).markup);
    markup += "</tr>";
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
