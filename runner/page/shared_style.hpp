// shared_style.hpp: the style of every page, on a phone, a desktop and paper.
//
// Text wraps. A table or a diagram that still does not fit scrolls by itself, and never widens the page. On
// paper nothing can scroll, so tables shrink, and a <thead> is repeated on each sheet. The classes are:
//   a verdict's name      colours text, and the ground of a <td>
//   green red blue amber  the same, for a state. Say it in words too
//   number, code, dim     a cell that is set right, text in fixed width, and quiet text
//   note                  text that keeps its line breaks
//   problem               a box for a warning
//   failures              the list under the heading, with one item for each thing that went wrong
//   charts                a grid for figures
//   screen                what is not printed
// In a diagram, a node or an edge may have the class passed, failed or unrun.
#pragma once
#include <string_view>

namespace manx::pages {

constexpr std::string_view shared_style = R"css(
:root { color-scheme: light; --page: #fff; --ink: #1c2128; --dim: #59636e; --rule: #d9dee4; --panel: #f5f7f9;
  --green: #116329; --red: #b3202c; --amber: #7a5200; --blue: #0b54b0;
  --green-wash: #daf5e0; --red-wash: #ffe5e3; --amber-wash: #fff3c9; --blue-wash: #dcebff;
  --fixed: .87em/1.5 ui-monospace, "DejaVu Sans Mono", monospace; }
@media screen and (prefers-color-scheme: dark) {
  :root:not(.printing) { color-scheme: dark; --page: #12161c; --ink: #e3e8ee; --dim: #9aa5b1; --rule: #303842;
    --panel: #1b212a; --green: #62d07a; --red: #ff8f87; --amber: #e8bd55; --blue: #86b9ff;
    --green-wash: #15331e; --red-wash: #451d20; --amber-wash: #3b3012; --blue-wash: #162d4d; }
}
[hidden] { display: none !important; }
body { margin: 0 auto; padding: 1.2rem clamp(.7rem, 2.5vw, 1.5rem); max-width: 76rem; background: var(--page);
  color: var(--ink); font: 15px/1.45 system-ui, sans-serif; overflow-wrap: anywhere; }
h1 { margin: 0; font-size: clamp(1.2rem, 4.5vw, 1.6rem); line-height: 1.3; }
h1::before { content: "Manx"; display: block; color: var(--dim); font-size: .8rem; letter-spacing: .05em; }
h2 { margin: 1.8rem 0 .5rem; font-size: 1.25em; }
h3 { margin: .9rem 0 .2rem; font-size: 1em; }
p { margin: .3rem 0; }
a { color: var(--blue); }
nav { display: flex; flex-wrap: wrap; gap: .3rem 1.2rem; margin-bottom: .8rem; }
small, dt, output, summary, .dim { color: var(--dim); font-weight: 400; }
dl { display: grid; grid-template-columns: fit-content(35%) minmax(0, 1fr); gap: 0 1rem; margin: .6rem 0; }
dd { margin: 0; }
pre, code, .code { font: var(--fixed); }
.code code, pre code, .code pre { font-size: 1em; }
pre { margin: .2rem 0 .3rem; padding: .5rem .7rem; max-height: 26rem; overflow: auto; background: var(--panel);
  color: var(--ink); border-radius: 4px; tab-size: 4; white-space: pre-wrap; }
summary { cursor: pointer; }
form { display: flex; flex-wrap: wrap; gap: .5rem; align-items: center; margin: .8rem 0 .5rem; }
form > * { min-width: 0; }
input, select, button { box-sizing: border-box; max-width: 100%; padding: .3rem .5rem; font: inherit; }
::placeholder { color: var(--dim); }
input[type=search] { flex: 1 1 12rem; }
select { flex: 0 1 auto; max-width: min(100%, 18rem); }
@media (max-width: 40rem) { select { flex: 1 1 8rem; width: 8rem; } input[type=search] { flex-basis: 100%; } }
table { display: block; max-width: 100%; overflow-x: auto; border-collapse: collapse; }
th, td { padding: 4px clamp(5px, 1vw, 10px); border-bottom: 1px solid var(--rule); text-align: left; vertical-align: top; }
td, tbody th { min-width: 4.5em; }
td:is(.code, .note), td:has(> pre, > details) { min-width: 11em; }
thead th { border-bottom-color: var(--dim); overflow-wrap: normal; }
thead th[data-platform] { min-width: 4.5em; overflow-wrap: anywhere; }
.number { min-width: 0; text-align: right; font-variant-numeric: tabular-nums; overflow-wrap: normal; }
.note { white-space: pre-wrap; }
.problem { margin-top: .6rem; padding: .5rem .7rem; border-radius: 4px; background: var(--amber-wash);
  white-space: pre-wrap; }
.failures { margin: .6rem 0; padding: .1rem 0 .1rem .8rem; border-left: 3px solid var(--red); list-style: none; }
.failures > li { margin: .2rem 0; }
.skip { color: var(--dim); }
.green, .pass { color: var(--green); }
.red, .fail, .fault, .timeout, .flaky { color: var(--red); font-weight: 600; }
.amber, .error, .not-run { color: var(--amber); font-weight: 600; }
.blue { color: var(--blue); font-weight: 600; }
td.green { background: var(--green-wash); }
td:is(.red, .fail, .fault, .timeout, .flaky) { background: var(--red-wash); }
td:is(.amber, .error, .not-run) { background: var(--amber-wash); }
td.blue { background: var(--blue-wash); }
:target { outline: 2px solid var(--blue); outline-offset: -1px; scroll-margin-top: 4rem; }
.charts { display: grid; grid-template-columns: repeat(auto-fill, minmax(min(30rem, 100%), 1fr)); gap: 0 2rem; }
figure { margin: .8rem 0; min-width: 0; }
figcaption { font-weight: 600; }
figure.chart > div { position: relative; height: 16rem; }
svg, canvas { max-width: 100%; }
svg { height: auto; }
div.diagram { min-width: 0; max-width: 100%; max-height: 85vh; overflow: auto; }
.diagram svg { display: block; min-width: calc(var(--width) * .85); }
.diagram.zoomed svg { width: calc(var(--width) * var(--zoom)); min-width: 0; max-width: none; }
.diagram:has(> .zoom) { outline: 1px solid var(--rule); }
.zoom { position: sticky; top: 0; left: 0; display: flex; gap: .3rem; width: max-content; padding: .3rem; }
.zoom button { min-width: 2rem; padding: .1rem .5rem; }
.diagram :where([fill=white]) { fill: transparent; }
.diagram :where([stroke=white]) { stroke: transparent; }
.diagram :where([fill=black], text:not([fill])) { fill: var(--ink); }
.diagram :where([stroke=black]) { stroke: var(--ink); }
.diagram .edge text { paint-order: stroke; stroke: var(--page); stroke-width: 3px; stroke-linejoin: round; }
.diagram .passed { color: var(--green); }
.diagram .failed { color: var(--red); }
.diagram .unrun { color: var(--dim); }
.diagram :is(.passed, .failed, .unrun) :is(path, polygon, ellipse) { stroke: currentColor; }
.diagram :is(.passed, .failed, .unrun):is(.edge) polygon, .diagram :is(.failed, .unrun) text { fill: currentColor; }
@page { margin: 14mm; }
@page wide { size: landscape; }
@media print {
  body { max-width: none !important; padding: 0; font-size: 9.5pt; print-color-adjust: exact; }
  nav, form > :not(output), .zoom, .screen { display: none !important; }
  * { max-height: none !important; overflow: visible !important; content-visibility: visible !important; }
  ::details-content { content-visibility: visible; }
  h1, h2, h3, h4, h2 + p.dim, summary { break-after: avoid; }
  thead, figure, .diagram { break-inside: avoid; }
  table { display: table; }
  th, td { min-width: 0 !important; padding: 2px 4px; }
  td:not(.code, .note), tbody th { min-width: 3.6em !important; }
  td.code, td.note { min-width: 7em !important; }
  table:has(> thead > tr > :nth-child(8)) { font-size: 7.5pt; }
  body:has(thead > tr > :nth-child(12)) { page: wide; }
  table:has(> thead > tr > :nth-child(18)) :is(th, td):is(th, td) { min-width: 0 !important; padding: 1px; font-size: 6pt;
    overflow-wrap: anywhere; }
  .diagram svg, .diagram.zoomed svg { width: auto; min-width: 0; max-width: 100%; max-height: 23cm !important; }
  .diagram:has(> .zoom), :target { outline: 0; }
  canvas { object-fit: contain; }
}
)css";

}  // namespace manx::pages
