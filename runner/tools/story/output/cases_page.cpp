// cases_page.cpp: the cases as a page, with filters and links. A unit case may be part of thousands, so its
// steps stand in the page once, and a case copies them when it opens.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <set>

#include "support/error.hpp"
#include "tools/story/output/case_files.hpp"
#include "tools/story/output/page_parts.hpp"

namespace manx::story {
namespace {

// No browser does well with more.
constexpr size_t max_page_bytes = size_t{128} << 20;

constexpr const char* cases_head = R"html(<h1>Test cases</h1>
<p>{{summary}}</p>
<form onsubmit="return false">
<label>Priority <select name="priority"><option value="">any</option><option>high</option><option>medium</option>
<option>low</option></select></label>
<label>Story <select name="story"><option value="">any</option>
{{#sources}}<option value="{{anchor}}">{{name}}</option>{{/sources}}</select></label>
<label>Text or @tag <input name="text" type="search"></label> <output name="count"></output>
</form>
<table id="cases"><thead><tr><th>Id</th><th>Priority</th><th>Case</th><th>Tags</th></tr></thead><tbody>
)html";

constexpr const char* cases_script = R"js(
const form = document.forms[0], rows = [...document.querySelectorAll("#cases > tbody > tr")];
const stepsOf = link => document.getElementById(link.hash.slice(1)).lastElementChild;
const linksOf = row => [...row.querySelectorAll("ol > li > a")];
function filter() {
  const words = form.text.value.toLowerCase().split(/\s+/).filter(Boolean);
  const holds = (row, word) => word[0] === "@"
      ? row.cells[3].textContent.toLowerCase().split(" ").includes(word)
      : (row.words ??= (row.textContent + linksOf(row).map(a => stepsOf(a).textContent)).toLowerCase()).includes(word);
  let count = 0;
  for (const row of rows) {
    row.hidden = !([row.cells[1].textContent, ""].includes(form.priority.value) &&
                   [...row.dataset.stories.split(" "), ""].includes(form.story.value) &&
                   words.every(word => holds(row, word)));
    count += !row.hidden;
  }
  form.count.value = `${count} of ${rows.length} cases`;
}
function expand(row) {
  for (const link of linksOf(row)) link.nextSibling || link.after(stepsOf(link).cloneNode(true));
}
function follow() {
  const row = document.getElementById(decodeURIComponent(location.hash.slice(1)));
  if (rows.includes(row)) expand(row), row.querySelector("details").open = true;
}
document.addEventListener("click", event => {
  if (event.target.matches("summary")) expand(event.target.closest("tr"));
  if (event.target.dataset.story) form.story.value = event.target.dataset.story, filter();
});
form.addEventListener("input", filter);
addEventListener("hashchange", follow);
filter();
follow();
)js";

std::string case_row_markup(const Case& test) {
  std::string parts;
  std::set<std::string> sources{anchor_of(*test.source)};
  for (const Unit* unit : test.parts) {
    sources.insert(anchor_of(*unit->story));
    parts += fmt::format(R"(<li><a href="#u{:x}">{}</a></li>)", unit->hash,
                         pages::escape(unit->story->name + ": " + unit->label()).markup);
  }
  return fmt::format(
      R"(<tr id="{0}" data-stories="{1}"><td class="code"><a href="#{0}">{0}</a></td><td>{2}</td>)"
      R"(<td><details><summary>{3}</summary><ol>{4}</ol></details></td><td class="dim">{5}</td></tr>)"
      "\n",
      pages::escape(test.id).markup, fmt::join(sources, " "), name_of(test.priority),
      pages::escape(test.title).markup, parts,
      pages::escape(fmt::format("{}", fmt::join(test.tags(), " "))).markup);
}

}  // namespace

// There may be 100,000 cases, so all but the head is written without a template.
std::string cases_page(const Backlog& backlog, const Cases& cases, const std::string& summary) {
  pages::Rows sources;
  for (const Epic& epic : backlog.epics()) {
    if (!backlog.is_in_flow(epic)) sources.push_back({{"anchor", anchor_of(epic)}, {"name", epic.name}});
  }
  for (const Story& story : backlog.stories())
    sources.push_back({{"anchor", anchor_of(story)}, {"name", story.name}});
  pages::Page page{.title = "Manx: test cases",
                   .body = pages::render(cases_head, {{"summary", summary}, {"sources", std::move(sources)}}),
                   .style = story_style,
                   .script = cases_script};
  const auto add = [&](const std::string& markup) {
    if (page.body.markup.size() + markup.size() > max_page_bytes) {
      throw InputError({}, fmt::format("the page is over the limit of {} MiB", max_page_bytes >> 20),
                       "add --cover, or choose fewer cases with --priority, --story or --tags");
    }
    page.body.markup += markup;
  };
  std::set<const Unit*> used;
  for (const Case* test : cases) {
    add(case_row_markup(*test));
    used.insert(test->parts.begin(), test->parts.end());
  }
  add("</tbody></table>\n" + epics_html(backlog, inline_diagram).markup +
      "<h2 id=\"stories\">Stories</h2>\n");
  for (const Story& story : backlog.stories()) {
    add(fmt::format(R"(<h3 id="{0}">{1}</h3><p class="dim">{2}, {3} priority. )"
                    R"(<a href="#cases" data-story="{0}">Its cases</a></p>)",
                    anchor_of(story), pages::escape(story.name).markup, pages::escape(story.file).markup,
                    name_of(story.priority)));
    for (const Unit& unit : story.units) {
      if (!used.contains(&unit)) continue;
      add(fmt::format("<section id=\"u{:x}\"><h4>{}</h4>{}</section>\n", unit.hash,
                      pages::escape(unit.label()).markup, steps_html(unit.steps).markup));
    }
  }
  return pages::page_text(page);
}

}  // namespace manx::story
