// plan_template.hpp: the fixed parts of the test plan's page.
#pragma once
#include <string_view>

namespace manx::paths::plan_template {

constexpr std::string_view style = R"css(
section { margin-top: 1.4rem; padding-top: .3rem; border-top: 1px solid var(--rule); }
section h3 { overflow-wrap: anywhere; }
.beside { display: grid; grid-template-columns: minmax(0, 3fr) minmax(0, 2fr); gap: 0 1.5rem; align-items: start; }
.beside td:last-child { width: 100%; }
.beside td, #work td.code { overflow-wrap: anywhere; }
.graph { position: sticky; top: 0; order: 1; z-index: 1; background: var(--page); }
.graph .diagram { max-height: 96vh; overflow: auto; margin: 0; }
.choices { max-height: 40vh; overflow-y: auto; }
.source { position: relative; max-height: 55vh; overflow: auto; margin: .6rem 0; padding: .3rem 0; tab-size: 4; }
.source > span { display: block; position: relative; min-height: 1.5em; padding: 0 .5rem 0 4.2em; border-left: 3px solid transparent; }
.source > span::before { content: attr(data-line); position: absolute; left: 0; width: 3.2em; text-align: right; color: var(--dim); }
.source > [data-outcomes]::after { content: "  " attr(data-outcomes); color: var(--blue); font-weight: bold; }
.source > .on-path { background: var(--blue-wash); border-color: var(--blue); }
@media (max-width: 50rem) {
  .beside { display: block; }
  .graph .diagram { max-height: 30vh; }
  .choices { max-height: 30vh; }
  .source { max-height: 38vh; }
}
td.state { white-space: nowrap; }
ul { margin: .2rem 0; }
.diagram .node :is(path, ellipse) { stroke: var(--dim); }
.edge { color: var(--dim); }
.edge.taken { color: var(--green); }
.edge.untaken { color: var(--red); }
.edge.untaken path { stroke-dasharray: 4 3; }
.edge.lit { color: var(--blue); stroke-width: 2.5; }
.edge :is(path, polygon) { stroke: currentColor; }
.edge polygon { fill: currentColor; }
tr[data-branches] { cursor: pointer; }
tr.chosen { background: var(--blue-wash); }
)css";

constexpr std::string_view script = R"js(
const centre = (box, part) => {
  const [outer, inner] = [box, part].map(it => it.getBoundingClientRect());
  box.scrollTop += inner.top + inner.height / 2 - outer.top - outer.height / 2;
  if (box.matches(".diagram")) box.scrollLeft += inner.left + inner.width / 2 - outer.left - outer.width / 2;
};

function showPath(row, scrolls) {
  const section = row.closest("section");
  for (const old of section.querySelectorAll(".lit, .on-path, .chosen")) {
    old.classList.remove("lit", "on-path", "chosen");
    delete old.dataset.outcomes;
  }
  row.classList.add("chosen");
  const source = section.querySelector(".source");
  const lineAt = number => source.children[number - source.firstElementChild.dataset.line];
  const ways = section.querySelector("template").content.children;
  let target;
  for (const name of row.dataset.branches.split(" ").slice(1)) {
    const edge = section.querySelector("." + name);
    edge?.classList.add("lit");
    const {line, outcome, ranges} = ways[name.slice(1)].dataset;
    for (const [first, last] of ranges.split(" ").map(range => range.split("-").map(Number))) {
      for (let number = first; number <= last; ++number) lineAt(number)?.classList.add("on-path");
    }
    const decision = lineAt(line);
    if (!decision) continue;
    decision.classList.add("on-path");
    decision.dataset.outcomes = (decision.dataset.outcomes ? decision.dataset.outcomes + ", " : "\u2190 ") + outcome;
    if (!target?.edge?.matches(".untaken")) target = {edge, decision};
  }
  if (!scrolls || !target) return;
  centre(source, target.decision);
  if (target.edge) centre(section.querySelector(".diagram"), target.edge);
}

for (const row of document.querySelectorAll("tr[data-branches]")) row.onclick = row.onfocus = () => showPath(row, true);

// Scrolling needs a layout, so it waits until the function comes into sight.
const watcher = new IntersectionObserver(entries => {
  for (const {target, isIntersecting} of entries) {
    if (!isIntersecting) continue;
    watcher.unobserve(target);
    showPath(target.querySelector(".chosen"), true);
  }
});
for (const section of document.querySelectorAll("section:has(.source)")) {
  showPath(section.querySelector("tr[data-branches]"), false);
  watcher.observe(section);
}
)js";

constexpr std::string_view paths = R"html(<table><tbody>
{{#paths}}<tr data-branches="{{branches}}" tabindex="0"><td class="state {{colour}}">{{state}}</td>
<td>{{text}}{{#conditions}}<br><code class="dim">{{conditions}}</code>{{/conditions}}
{{#remark}}<br><small>{{remark}}</small>{{/remark}}{{#hint}}<br><small>{{hint}}</small>{{/hint}}</td></tr>
{{/paths}}</tbody></table>)html";

constexpr std::string_view suggestions = R"html(<details><summary>Suggested cases</summary><ul>
{{#suggestions}}<li><span class="dim">{{kind}}</span> {{text}}</li>{{/suggestions}}</ul></details>)html";

constexpr std::string_view function = R"html(<section id="{{id}}">
<h3><code>{{name}}</code> <small>{{place}}</small></h3>
<p>Complexity {{complexity}}, {{statements}}.{{#score}} <span class="{{colour}}">{{score}}.</span>{{/score}}
{{#mcdc_score}}<span class="{{mcdc_colour}}">{{mcdc_score}}.</span>{{/mcdc_score}}</p>
{{#instantiations}}<p>Tested as <code>{{instantiations}}</code></p>{{/instantiations}}
{{#caveat}}<p class="dim">Note: {{caveat}}.</p>{{/caveat}}
<div class="beside"><div class="graph">{{diagram}}</div><div><div class="choices">{{paths}}
{{#exception_paths}}<h3>Exception paths</h3>{{exception_paths}}{{/exception_paths}}</div>
<pre class="source">{{#source}}<span data-line="{{line}}">{{text}}</span>{{/source}}</pre>
{{#has_conditions}}<h3>MC/DC</h3><div class="choices"><table class="mcdc"><tbody>{{#mcdc_rows}}
<tr>{{#shown}}<td class="state green">shown</td>{{/shown}}{{^shown}}<td class="state amber">not shown</td>{{/shown}}
<td>line {{line}}: <code>{{text}}</code>{{#pair}}<br><small>{{side}}</small>{{/pair}}</td></tr>
{{/mcdc_rows}}</tbody></table></div>{{/has_conditions}}{{suggestions}}</div></div>
<template>{{#ways}}<i data-line="{{line}}" data-outcome="{{outcome}}" data-ranges="{{ranges}}"></i>{{/ways}}</template>
</section>)html";

constexpr std::string_view class_section = R"html(<section id="{{id}}">
<h3>class <code>{{name}}</code> <small>{{place}}</small></h3>
{{#bases}}<p>Derived from <code>{{bases}}</code></p>{{/bases}}
{{#instantiations}}<p>Tested as <code>{{instantiations}}</code></p>{{/instantiations}}
<table><thead><tr><th class="number">Order</th><th>Member</th><th>Access</th><th>Origin</th>
<th>Test</th><th>Raises</th><th>Passes on</th><th>Paths</th></tr></thead><tbody>
{{#members}}<tr><td class="number">{{order}}</td>
<td class="code">{{#link}}<a href="#{{link}}">{{signature}}</a>{{/link}}{{^link}}{{signature}}{{/link}}</td>
<td>{{access}}</td><td>{{origin}}</td><td>{{depth}}</td><td class="code">{{raises}}</td>
<td class="code">{{passes_on}}</td><td class="{{colour}}">{{score}}</td></tr>
{{/members}}</tbody></table>
{{#has_cycle}}<p class="dim">Members with one number call each other.</p>{{/has_cycle}}{{suggestions}}
</section>)html";

constexpr std::string_view body = R"html(<h1>Test plan</h1>
<p>{{summary}}{{#mcdc}}<br>{{mcdc}}{{/mcdc}}</p>
{{^measured}}<p class="dim">No tests were run. Give --image to see which paths they take.</p>{{/measured}}
{{#unread}}<p class="code amber">{{message}}</p>{{/unread}}
{{#failed}}<h2>Tests that failed</h2><p class="code red">{{failed}}</p>{{/failed}}
{{#open}}<h2>Functions that need work</h2>
<div class="choices"><table id="work"><tbody>
{{#work}}<tr><td class="code"><a href="#{{link}}">{{name}}</a></td><td class="{{colour}}">{{score}}</td>
<td class="{{#mcdc_score}}{{mcdc_colour}}{{/mcdc_score}}">{{mcdc_score}}</td></tr>
{{/work}}</tbody></table></div>
<p class="dim">Choose a path to see it in the source and the graph. A dashed branch is one that no test took.</p>
{{open}}{{/open}}
<h2>Classes and files</h2>
<table id="totals"><thead><tr><th>Name</th><th class="number">Functions</th>
<th class="number">Complexity</th><th class="number">Statements</th><th class="number">Test statements</th>
<th class="number">Failures</th><th>Paths</th></tr></thead><tbody>
{{#groups}}<tr><td class="code"><a href="#{{link}}">{{name}}</a></td><td class="number">{{functions}}</td>
<td class="number">{{complexity}}</td><td class="number">{{statements}}</td><td class="number">{{test_statements}}</td>
<td class="number{{#has_failures}} red{{/has_failures}}">{{failures}}</td><td class="{{colour}}">{{score}}</td></tr>
{{/groups}}</tbody></table>
{{#idle}}<h2>Tests that add no path</h2><p class="code">{{idle}}</p>{{/idle}}
{{#classes}}<h2>Order of testing</h2>{{classes}}{{/classes}}
{{#done}}{{#measured}}<h2>Functions that are covered</h2>{{/measured}}
{{^measured}}<h2>Functions</h2><p class="dim">Choose a path to see it in the source and the graph.</p>{{/measured}}
{{done}}{{/done}})html";

}  // namespace manx::paths::plan_template
