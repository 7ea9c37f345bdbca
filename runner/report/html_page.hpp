// html_page.hpp: the fixed parts of the HTML report. The rows go between `head` and `tail`.
#pragma once
#include <string_view>

namespace manx::html_page {

constexpr std::string_view style = R"css(
:root { color-scheme: light dark; --page: #fff; --ink: #1c2128; --dim: #59636e; --rule: #d9dee4; --panel: #f5f7f9;
  --green: #116329; --red: #b3202c; --amber: #7a5200; --red-wash: #ffe5e3; --amber-wash: #fff3c9; }
@media (prefers-color-scheme: dark) {
  :root { --page: #12161c; --ink: #e3e8ee; --dim: #9aa5b1; --rule: #303842; --panel: #1b212a;
    --green: #62d07a; --red: #ff8f87; --amber: #e8bd55; --red-wash: #451d20; --amber-wash: #3b3012; }
}
[hidden] { display: none !important; }
body { margin: 0 auto; padding: 1.5rem; max-width: calc(56rem + var(--columns) * 8rem); background: var(--page);
  color: var(--ink); font: 15px/1.45 system-ui, sans-serif; }
h1 { margin: 0; font-size: 1.6rem; }
h3 { margin: .7rem 0 .2rem; font-size: 1em; }
h4 { margin: .5rem 0 .2rem; color: var(--dim); font-size: .85em; font-weight: 500; }
p { margin: .2rem 0; white-space: pre-wrap; }
small, dt, output, summary, .when { color: var(--dim); font-weight: 400; }
dl { display: grid; grid-template-columns: max-content 1fr; gap: 0 1rem; margin: .6rem 0; }
dd { margin: 0; overflow-wrap: anywhere; }
pre, tbody th { font: 13px/1.5 ui-monospace, "DejaVu Sans Mono", monospace; }
pre { margin: 0 0 .3rem; padding: .5rem .7rem; max-height: 26rem; overflow: auto; background: var(--panel);
  border-radius: 4px; tab-size: 4; }
mark { display: block; background: var(--red-wash); color: inherit; }
.problem { margin-top: .6rem; background: var(--amber-wash); white-space: pre-wrap; }
form { display: flex; flex-wrap: wrap; gap: .6rem; align-items: center; margin: 1rem 0 .5rem; }
input, select { padding: .35rem .5rem; font: inherit; }
input { flex: 1 1 12rem; }
table, thead, tbody { display: block; }
table { min-width: calc(10rem + var(--columns) * 5rem); }
thead { position: sticky; top: 0; z-index: 1; background: var(--page); border-bottom: 1px solid var(--dim); }
thead small { display: block; }
tbody { content-visibility: auto; contain-intrinsic-height: calc(var(--rows, 100) * 29px); }
tr { display: grid; grid-template-columns: minmax(10rem, 1fr) repeat(var(--columns), minmax(5rem, 8rem));
  border-bottom: 1px solid var(--rule); }
th, td { padding: 3px 6px; min-width: 0; text-align: center; overflow-wrap: anywhere; }
th:first-child, .more { text-align: left; }
tbody th { align-self: center; }
.differs th::after { content: "differs"; margin-left: .7em; padding: 0 .4em; border-radius: 4px;
  background: var(--amber-wash); color: var(--amber); }
.more { grid-column: 1 / -1; padding: 0 6px 4px 1.2rem; }
summary { cursor: pointer; overflow: hidden; font-size: .9em; white-space: nowrap; text-overflow: ellipsis; }
.pass { color: var(--green); }
.skip { color: var(--dim); }
.fail, .fault, .timeout, .flaky { color: var(--red); font-weight: 600; }
.error, .not-run { color: var(--amber); font-weight: 600; }
td:is(.fail, .fault, .timeout, .flaky) { background: var(--red-wash); }
td:is(.error, .not-run) { background: var(--amber-wash); }
)css";

// A mustache template.
constexpr std::string_view head = R"html(<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy"
      content="default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'">
<title>Manx: {{tally}}</title>
<style>{{{style}}}</style>
</head>
<body style="--columns: {{column_count}}">
<h1 class="{{outcome}}">{{tally}}{{#shortfall}}; {{shortfall}}{{/shortfall}}</h1>
<p class="when">Manx run of {{time}}, {{seconds}} s</p>
{{#problems}}<pre class="problem">{{.}}</pre>{{/problems}}
<dl>{{#facts}}<dt>{{key}}</dt><dd>{{value}}</dd>{{/facts}}</dl>
<details><summary>Images</summary>
<dl>{{#images}}<dt>{{key}}</dt><dd>{{value}}</dd>{{/images}}</dl>
</details>
<form hidden>
<input type="search" name="text" aria-label="Search" placeholder="Search names, messages and output">
<select name="show" aria-label="Verdict">
<option value="">All verdicts</option>
<option value="wrong">Went wrong</option>
<option value="differs">Differs between platforms</option>
{{#verdicts}}<option>{{.}}</option>{{/verdicts}}
</select>
<select name="platform" aria-label="Platform">
<option value="">All platforms</option>
{{#columns}}<option value="{{key}}">{{key}}</option>{{/columns}}
</select>
<output name="count"></output>
</form>
<table>
<thead><tr><th>Test</th>{{#columns}}<th>{{key}}<small>{{value}}</small></th>{{/columns}}</tr></thead>
<tbody>
)html";

constexpr std::string_view tail = R"html(</tbody>
</table>
<script>
"use strict";
const form = document.forms[0];
const controls = [form.text, form.show, form.platform];
const columnCount = form.platform.length - 1;

function searchText(row) {
  const parts = [row.cells[0], ...row.querySelectorAll("p, h4, pre:not(.source)")];
  return parts.map(part => part.textContent).join("\n").toLowerCase();
}

function hasWantedVerdict(row, show, column) {
  if (show === "differs" && !row.classList.contains(show)) return false;
  for (let index = column || 1; index <= (column || columnCount); ++index) {
    const verdict = row.cells[index].className;
    if (verdict === "") continue;
    if (show === "" || show === "differs" || show === verdict) return true;
    if (show === "wrong" && verdict !== "pass" && verdict !== "skip") return true;
  }
  return false;
}

function filter() {
  const words = form.text.value.toLowerCase().split(/\s+/).filter(Boolean);
  const show = form.show.value, column = Math.max(form.platform.selectedIndex, 0);
  let shown = 0, all = 0;
  for (const group of document.querySelector("table").tBodies) {
    let count = 0;
    for (const row of group.rows) {
      const wanted = hasWantedVerdict(row, show, column) &&
          words.every(word => (row.searchText ??= searchText(row)).includes(word));
      if (row.hidden === wanted) row.hidden = !wanted;
      count += wanted;
    }
    group.hidden = count === 0;
    group.style.setProperty("--rows", count);
    shown += count;
    all += group.rows.length;
  }
  form.count.value = `${shown} of ${all} tests`;
}

// The filters stand in the address, so a view can be sent as a link.
function readAddress() {
  const values = new URLSearchParams(location.hash.slice(1));
  for (const control of controls) control.value = values.get(control.name) ?? "";
  filter();
}

form.addEventListener("input", () => {
  filter();
  const chosen = controls.filter(control => control.value).map(control => [control.name, control.value]);
  history.replaceState(null, "", "#" + new URLSearchParams(chosen));
});
form.addEventListener("submit", event => event.preventDefault());
addEventListener("hashchange", readAddress);
form.hidden = false;
readAddress();
</script>
</body>
</html>
)html";

}  // namespace manx::html_page
