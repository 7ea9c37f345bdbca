// shared_script.hpp: the script of every page. It filters, follows links into closed sections, zooms diagrams
// and prepares for printing. All of a page can be read without it.
//
// The address alone says what a filter shows, so a view can be sent as a link, and Back brings it back. A
// page's own script may use:
//   manx.textOf = row => text          what a search looks through, in place of the row's own text
//   manx.detailsOf(row)                the rows of the class "detail" that follow it
//   manx.choose(name, value)           fills in one control of the filter
//   manx.refresh()                     to be called after part of the page was replaced
//   the event "manx-refresh"           which the document gets then, and once at the start
#pragma once
#include <string_view>

namespace manx::pages {

constexpr std::string_view shared_script = R"js(
const manx = (() => {
  "use strict";
  const all = (selector, root = document) => [...root.querySelectorAll(selector)];
  const theForm = () => document.querySelector("form.filter");
  const controls = () => all("form.filter :is(input, select)");
  const wrong = ["fail", "fault", "timeout", "flaky", "error", "not-run", "red", "amber"];
  let texts = new WeakMap(), platforms = new WeakMap();

  function detailsOf(row) {
    const details = [];
    while ((row = row.nextElementSibling)?.classList.contains("detail")) details.push(row);
    return details;
  }
  function textOf(row) {
    const parts = [row.dataset.search ?? ""];
    for (const part of [row, ...detailsOf(row)]) {
      const walker = document.createTreeWalker(part, NodeFilter.SHOW_TEXT);
      while (walker.nextNode()) parts.push(walker.currentNode.data);
    }
    return parts.join(" ");
  }

  // The columns of the row's table that stand for a platform.
  function platformsOf(row) {
    const group = row.parentNode;
    if (!platforms.has(group)) {
      const head = group.closest("table")?.tHead;
      platforms.set(group, head ? all("[data-platform]", head).map(th => ({name: th.dataset.platform, at: th.cellIndex})) : []);
    }
    return platforms.get(group);
  }

  function matches(row, chosen, words) {
    let columns = row.children.length > 1 ? platformsOf(row) : [];
    const isMatrix = columns.length !== 0;
    if (isMatrix) {
      // "fail qemu-m3" finds what failed there, and not what failed elsewhere.
      const named = columns.filter(({name}) => words.includes(name.toLowerCase()));
      columns = (named.length ? named : columns).filter(({at}) => row.cells[at]?.textContent);
      if (chosen.platform) columns = columns.filter(({name}) => name === chosen.platform);
      if (columns.length === 0 && (chosen.platform || named.length)) return false;
    }
    for (const [name, value] of Object.entries(chosen)) {
      if (name === "text" || (name === "platform" && isMatrix) || row.dataset[name]?.split("|").includes(value)) continue;
      if (name !== "show" || "show" in row.dataset) return false;
      const cells = isMatrix ? columns.map(({at}) => row.cells[at]) : [...row.children];
      const wanted = value === "wrong" ? wrong : [value];
      if (value === "wrong" ? !cells.some(has(wanted)) : ![row, ...cells].some(has(wanted))) return false;
    }
    if (words.length === 0) return true;
    if (!texts.has(row)) texts.set(row, ` ${manx.textOf(row).toLowerCase().replace(/\s+/g, " ")} `);
    const text = texts.get(row) + columns.map(({name, at}) => `${name} ${row.cells[at].textContent} `).join("").toLowerCase();
    return words.every(word => text.includes(word[0] === "@" ? ` ${word} ` : word));
  }
  const has = names => element => names.some(name => element.classList.contains(name));

  function filter() {
    const form = theForm();
    if (!form) return;
    const chosen = Object.fromEntries(controls().filter(it => it.value).map(it => [it.name, it.value]));
    const words = (chosen.text ?? "").toLowerCase().split(/\s+/).filter(Boolean);
    const rows = all(form.dataset.rows).filter(row => !row.classList.contains("detail")), groups = new Map();
    const isAll = Object.keys(chosen).length === 0;
    let count = 0;
    for (const row of rows) {
      const isShown = isAll || matches(row, chosen, words);
      if (row.hidden === isShown) for (const part of [row, ...detailsOf(row)]) part.toggleAttribute("hidden", !isShown);
      groups.set(row.parentNode, (groups.get(row.parentNode) ?? 0) + isShown);
      count += isShown;
    }
    // A group that is out of view is not laid out, so it must be told its height.
    for (const [group, shown] of groups) {
      if (group.tagName !== "TBODY") continue;
      group.hidden = shown === 0;
      if (!isAll || group.style.length) group.style.setProperty("--rows", shown);
    }
    // The count is printed, and must then say why rows are missing.
    const how = controls().filter(it => it.value).map(it => it.selectedOptions?.[0].text ?? `"${it.value}"`);
    form.elements.count.value = `${count.toLocaleString("en")} of ${rows.length.toLocaleString("en")} ${form.dataset.noun}` +
        (isAll ? "" : `: ${how.join(", ")}`);
    form.hidden = false;
  }

  function writeAddress() {
    filter();
    history.replaceState(null, "", "#" + new URLSearchParams(controls().filter(it => it.value).map(it => [it.name, it.value])));
  }

  function readAddress() {
    const values = new URLSearchParams(location.hash.slice(1));
    for (const control of controls()) {
      const value = values.get(control.name) ?? "";
      if (control.value !== value) control.value = value;
      if (control.selectedIndex === -1) control.selectedIndex = 0;
    }
    filter();
  }

  function showTarget() {
    const target = document.querySelector(":target");
    if (!target) return;
    for (let part = target; part; part = part.parentElement) if (part.tagName === "DETAILS") part.open = true;
    if (target.tagName === "TR") target.querySelector("details")?.setAttribute("open", "");
    // Rows are laid out only as they come near, which moves those below them.
    const scroll = frames => { target.scrollIntoView(); if (frames) requestAnimationFrame(() => scroll(frames - 1)); };
    scroll(3);
  }

  // A diagram that does not fit gets buttons, and starts at its first node.
  const diagramSizes = new ResizeObserver(entries => {
    const large = entries.map(entry => entry.target).filter(box => !box.querySelector(".zoom") &&
        (box.scrollWidth > box.clientWidth + 1 || box.scrollHeight > box.clientHeight + 1));
    requestAnimationFrame(() => {
      for (const box of large.filter(it => !it.querySelector(".zoom"))) {
        box.insertAdjacentHTML("afterbegin", `<div class="zoom"><button value="0.7" aria-label="Zoom out">&minus;</button>` +
            `<button value="1.4" aria-label="Zoom in">+</button><button value="">Fit</button></div>`);
      }
      const offsets = large.map(box => (box.querySelector(".node") ?? box).getBoundingClientRect().left -
                                       box.getBoundingClientRect().left - box.clientWidth / 3);
      large.forEach((box, index) => box.scrollLeft += offsets[index]);
    });
  });

  function zoom(box, factor) {
    const svg = box.querySelector("svg"), {width, height} = svg.getBoundingClientRect();
    factor ||= Math.min(box.clientWidth / width, (innerHeight * .85 - 40) / height);
    const [x, y] = [box.scrollLeft + box.clientWidth / 2, box.scrollTop + box.clientHeight / 2];
    box.style.setProperty("--zoom", factor * width / svg.width.baseVal.value);
    box.classList.add("zoomed");
    box.scrollTo(x * factor - box.clientWidth / 2, y * factor - box.clientHeight / 2);
  }

  function refresh() {
    texts = new WeakMap(), platforms = new WeakMap();
    readAddress();
    diagramSizes.disconnect();
    for (const box of all("div.diagram")) diagramSizes.observe(box);
    document.dispatchEvent(new Event("manx-refresh"));
  }

  let closed = [];
  addEventListener("beforeprint", () => {
    document.documentElement.classList.add("printing");
    for (const section of all("details:not([open])")) section.open = true, closed.push(section);
  });
  addEventListener("afterprint", () => {
    document.documentElement.classList.remove("printing");
    for (const section of closed.splice(0)) section.open = false;
  });
  addEventListener("input", event => event.target.closest("form.filter") && writeAddress());
  addEventListener("submit", event => event.preventDefault());
  addEventListener("click", ({target}) => target.matches(".zoom button") && zoom(target.closest(".diagram"), +target.value));
  addEventListener("hashchange", () => { readAddress(); showTarget(); });
  addEventListener("pageshow", event => event.persisted ? readAddress() : showTarget());
  addEventListener("DOMContentLoaded", refresh);

  return {textOf, detailsOf, refresh, choose(name, value) { theForm().elements[name].value = value; writeAddress(); }};
})();
)js";

}  // namespace manx::pages
