// html_page.hpp: the fixed parts of the HTML report. The table goes between `head` and `tail`.
#pragma once
#include <cstddef>
#include <string_view>

namespace manx::html_page {

// With more, the table scrolls sideways even on a desktop, and its heading cannot stay in view.
constexpr size_t max_columns_in_view = 8;

constexpr size_t rows_in_group = 100;

// The table is a grid, so that the browser can leave out the rows that are not in view.
constexpr std::string_view style = R"css(
body { max-width: calc(56rem + var(--columns) * 8rem); --name: 14em; --cell: 5em; }
h4 { margin: .5rem 0 .2rem; color: var(--dim); font-size: .85em; font-weight: 500; }
td p { white-space: pre-wrap; }
mark { display: block; background: var(--red-wash); color: inherit; }
table { container-type: inline-size; }
thead, tbody { display: block; min-width: calc(var(--name) + var(--columns) * var(--cell)); }
thead { background: var(--page); border-bottom: 1px solid var(--dim); }
thead small { display: block; }
tbody { content-visibility: auto; contain-intrinsic-height: calc(var(--rows, 100) * 29px); }
tr { display: grid; grid-template-columns: minmax(var(--name), 1fr) repeat(var(--columns), minmax(var(--cell), 8.5em));
  border-bottom: 1px solid var(--rule); }
tr > :is(th, td):nth-child(n) { padding: 3px 4px; min-width: 0 !important; border: 0; text-align: center; }
tr > :is(th:first-child, .more):nth-child(n) { text-align: left; }
tbody th { align-self: center; font: var(--fixed); }
.differs th::after { content: "differs"; margin-left: .7em; padding: 0 .4em; border-radius: 4px;
  background: var(--amber-wash); color: var(--amber); white-space: nowrap; }
.more { position: sticky; left: 0; grid-column: 1 / -1; box-sizing: border-box; max-width: 100cqw; }
.more summary { margin-left: 1.1em; font-size: .9em; list-style-position: outside; }
.wrong summary { color: var(--ink); }
@media screen and (min-width: 64rem) {
  table.few { overflow: visible; }
  .few thead { position: sticky; top: 0; z-index: 1; }
}
@media screen and (max-width: 40rem) {
  body { --name: 0em; --cell: 4.4em; }
  tr { grid-template-columns: repeat(var(--columns), minmax(var(--cell), 1fr)); }
  th:first-child { position: sticky; left: 0; grid-column: 1 / -1; box-sizing: border-box; max-width: 100cqw; }
  thead th:first-child { display: none; }
}
@media print {
  body { --name: 9em; --cell: 0em; }
  table { width: 100%; table-layout: fixed; container-type: normal; }
  thead { display: table-header-group; }
  tbody { display: table-row-group; }
  .more { position: static; max-width: none; }
}
)css";

// A mustache template.
constexpr std::string_view head = R"html(<body style="--columns: {{column_count}}">
<h1 class="{{outcome}}">{{tally}}{{#shortfall}}; {{shortfall}}{{/shortfall}}</h1>
{{run}}
{{filter}}
)html";

// Quoted source is left out of the search, since it names the tests around the one that failed. So is a
// history, which has other verdicts.
constexpr std::string_view tail = R"html(<script>
manx.textOf = row => [row.cells[0], ...row.querySelectorAll("p, h4, pre:not(.source, .history)")].map(part => part.textContent).join(" ");
</script>
</body>
</html>
)html";

}  // namespace manx::html_page
