// chart_script.hpp: the script that a page with a chart runs.
#pragma once
#include <string_view>

namespace manx::pages {

// Draws each canvas that draw() made. Those out of sight wait, so a page of many opens at once.
constexpr std::string_view chart_script = R"js(
(() => {
  const colour = name => getComputedStyle(document.documentElement).getPropertyValue("--" + name).trim();
  const verdictColours = {pass: "green", passed: "green", passing: "green", fail: "red", failed: "red",
                          error: "amber", "not-run": "dim"};
  const prefixes = ["f", "p", "n", "\u00b5", "m", "", "k", "M", "G", "T", "P"];
  const prefixedUnit = /^([fpnu\u00b5\u03bcmkMG]?)(s|V|A|W|Hz|F|H|J|Pa|\u03a9|\u2126|[Oo]hms?)$/;
  const tidy = value => String(+value.toPrecision(12));

  // Labels a value, on an axis that reaches `largest`. 0.00001 V and 10 uV both become 10 uV. With any other
  // unit, a prefix would be misread, so only thousands get one.
  function valueLabel(value, largest, unit) {
    const [, given, base] = prefixedUnit.exec(unit) ?? [];
    const own = base ? prefixes.indexOf(given.replace(/[u\u03bc]/, "\u00b5")) - 5 : 0;
    let power = largest > 0 ? Math.floor(Math.log10(largest) / 3 + 1e-9) : 0;
    if (base === "s") power = Math.min(power, -own);
    if (!base && largest >= 0.001 && largest < 10000) return tidy(value);
    const prefix = prefixes[power + own + 5];
    if (prefix === undefined || (!base && power < 0))
      return (value && (+tidy(value)).toExponential()) + (base ? " " + unit : "");
    return tidy(value / 1000 ** power) + (base ? ` ${prefix}${base}` : value ? prefix : "");
  }

  function draw(canvas) {
    Chart.getChart(canvas)?.destroy();
    Chart.defaults.color = colour("dim");
    Chart.defaults.borderColor = colour("rule");
    const palette = [colour("blue"), "#d9730d", "#8e5bd0", "#12999c", "#c4478f", colour("dim")];
    const chart = JSON.parse(canvas.dataset.chart);
    const isOutside = (value, at) => value < (chart.low[at] ?? -Infinity) || value > (chart.high[at] ?? Infinity);
    const datasets = chart.series.map((series, index) => {
      const own = Object.hasOwn(verdictColours, series.name) ? colour(verdictColours[series.name])
                                                             : palette[index % palette.length];
      const marks = series.values.map((value, at) => value !== null && isOutside(value, at));
      return {label: series.name, data: series.values, borderColor: own, backgroundColor: own, borderWidth: 1.5,
              maxBarThickness: 60, pointStyle: marks.map(mark => mark ? "triangle" : "circle"),
              pointRadius: marks.map(mark => mark ? 6 : chart.labels.length > 60 ? 1 : 2.5),
              pointBackgroundColor: marks.map(mark => mark ? colour("red") : own),
              pointBorderColor: marks.map(mark => mark ? colour("red") : own)};
    });
    const sides = ["low", "high"].filter(side => chart[side].some(value => value !== null));
    for (const side of sides) {
      datasets.push({type: "line", label: side + " limit", data: chart[side], stepped: "middle", borderWidth: 1,
                     borderDash: [4, 3], borderColor: colour("green"), backgroundColor: colour("green-wash"),
                     pointStyle: "line", pointRadius: chart.labels.length === 1 ? 20 : 0, order: 1,
                     fill: side === "high" ? (sides.length === 2 ? "-1" : "start") : sides.length === 1 && "end"});
    }
    const isWhole = datasets.every(set => set.data.every(value => Number.isInteger(value ?? 0)));
    const hasUnit = prefixedUnit.test(chart.y);
    const axis = title => ({stacked: chart.stacked, title: {display: title !== "", text: title}});
    const shorten = text => text.length > 24 ? text.slice(0, 23) + "\u2026" : text;
    const largest = ticks => Math.max(...ticks.map(tick => Math.abs(tick.value)));
    const tip = ({dataset, raw}) => `${dataset.label}: ${hasUnit ? valueLabel(raw, Math.abs(raw), chart.y) : raw}`;
    new Chart(canvas, {type: chart.type, data: {labels: chart.labels, datasets}, options: {
      animation: false, maintainAspectRatio: false, interaction: {mode: "index", intersect: false},
      plugins: {legend: {display: datasets.length > 1, labels: {boxWidth: 14}}, tooltip: {callbacks: {label: tip}}},
      scales: {x: {...axis(chart.x), grid: {display: false},
                   ticks: {callback: at => shorten(chart.labels[at]),
                           ...(chart.type === "line" && {maxRotation: 0, autoSkipPadding: 24})}},
               y: {...axis(hasUnit ? "" : chart.y), grace: "5%",
                   ticks: {callback: (value, at, ticks) => valueLabel(value, largest(ticks), chart.y),
                           ...(isWhole && {precision: 0})}}}}});
  }

  const canvases = () => [...document.querySelectorAll("canvas[data-chart]")];
  const watcher = new IntersectionObserver(entries => {
    for (const {target, isIntersecting} of entries) {
      if (!isIntersecting) continue;
      watcher.unobserve(target);
      if (!Chart.getChart(target)) draw(target);
    }
  }, {rootMargin: "600px"});
  document.addEventListener("manx-refresh", () => {
    for (const chart of Object.values(Chart.instances)) if (!chart.canvas.isConnected) chart.destroy();
    watcher.disconnect();
    canvases().forEach((canvas, index) => Chart.getChart(canvas) || (index < 6 ? draw(canvas) : watcher.observe(canvas)));
  });
  // A canvas keeps the colours that it was drawn in.
  const redraw = () => canvases().filter(canvas => Chart.getChart(canvas)).forEach(draw);
  matchMedia("(prefers-color-scheme: dark)").addEventListener("change", redraw);
  addEventListener("beforeprint", () => canvases().forEach(draw));
  addEventListener("afterprint", redraw);
})();
)js";

}  // namespace manx::pages
