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
{{filter}}
<table id="cases" class="cases"><thead><tr><th>Id</th><th>Priority</th><th>Case</th><th>Tags</th></tr></thead><tbody>
)html";

// The steps are numbered through the whole case, as a failure numbers them.
constexpr const char* cases_script = R"js(
const stepsOf = link => document.getElementById(link.hash.slice(1)).lastElementChild;
const linksOf = row => [...row.querySelectorAll(".path > li > a")];
manx.textOf = row => [...row.cells, ...linksOf(row).map(stepsOf)].map(part => part.textContent).join(" ");
function expand(row) {
  if (!row || row.querySelector(".steps")) return;
  let count = 0;
  for (const link of linksOf(row)) {
    const list = Object.assign(document.createElement("ol"), {className: "steps", start: count + 1});
    list.append(...stepsOf(link).cloneNode(true).children);
    count += list.children.length;
    link.after(list);
  }
}
document.addEventListener("toggle", ({target}) => expand(target.closest("tr")), true);
document.addEventListener("click", ({target}) => {
  if (target.matches("summary")) expand(target.closest("tr"));
  if (target.matches("a[href^='#story=']")) setTimeout(() => scrollTo(0, 0));
});
addEventListener("beforeprint", () => document.querySelectorAll("#cases > tbody > tr:not([hidden])").forEach(expand));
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
      R"(<tr id="{0}" data-story="{1}" data-priority="{2}"><td class="code"><a href="#{0}">{0}</a></td><td>{2}</td>)"
      R"(<td><details><summary>{3}</summary><ul class="path">{4}</ul></details></td><td class="dim">{5}</td></tr>)"
      "\n",
      pages::escape(test.id).markup, fmt::join(sources, "|"), name_of(test.priority),
      pages::escape(test.title).markup, parts,
      pages::escape(fmt::format("{}", fmt::join(test.tags(), " "))).markup);
}

pages::Html cases_filter(const Backlog& backlog) {
  pages::Choice sources{"story", "All stories", {}};
  for (const Epic& epic : backlog.epics()) {
    if (!backlog.is_in_flow(epic)) sources.options.emplace_back(anchor_of(epic), epic.name);
  }
  for (const Story& story : backlog.stories()) sources.options.emplace_back(anchor_of(story), story.name);
  return pages::filter_form({"#cases > tbody > tr", "cases", {priority_choice(), std::move(sources)}});
}

}  // namespace

// There may be 100,000 cases, so all but the head is written without a template.
std::string cases_page(const Backlog& backlog, const Cases& cases, const std::string& summary) {
  pages::Page page{
      .title = "Manx: test cases",
      .body = pages::render(cases_head, {{"summary", summary}, {"filter", cases_filter(backlog)}}),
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
                    R"(<a class="screen" href="#story={0}">Its cases</a></p>)",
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
