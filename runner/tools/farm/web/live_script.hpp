// live_script.hpp: the script of the farm's pages, which live_page.hpp describes.
#pragma once
#include <string_view>

namespace manx::farm {

constexpr std::string_view live_script = R"js(
(() => {
  const main = document.querySelector("main"), notice = document.getElementById("notice");
  let seen = main.dataset.stamp, heard = Date.parse(main.querySelector("footer time").dateTime), received;
  window.manxReceive = value => received = value;

  const load = address => new Promise((resolve, reject) => {
    received = null;
    const script = Object.assign(document.createElement("script"), {src: `${address}?${Date.now()}`});
    script.onload = script.onerror = () => { script.remove(); received ? resolve(received) : reject(); };
    document.head.append(script);
  });

  // Elements that stay keep their focus, selection and scrolling, and what the reader opened or filtered out.
  function patch(old, next) {
    if (old.isEqualNode(next) || old.nodeName === "CANVAS") return;
    if (old.nodeType !== Node.ELEMENT_NODE) return void (old.data = next.data);
    for (const name of new Set([...old.getAttributeNames(), ...next.getAttributeNames()])) {
      const value = next.getAttribute(name);
      if (["open", "hidden", "style"].includes(name) || value === old.getAttribute(name)) continue;
      value === null ? old.removeAttribute(name) : old.setAttribute(name, value);
    }
    patchChildren(old, next);
  }

  function patchChildren(old, next) {
    const keyOf = node => `${node.nodeName} ${node.id} ${node.dataset?.chart}`, spare = new Map();
    for (const node of [...old.childNodes].reverse()) {
      const key = keyOf(node);
      spare.has(key) ? spare.get(key).push(node) : spare.set(key, [node]);
    }
    const wanted = [...next.childNodes].map(node => {
      const match = spare.get(keyOf(node))?.pop();
      if (match) patch(match, node);
      return match ?? node;
    });
    for (const node of [...spare.values()].flat()) node.remove();
    let place = old.firstChild;
    for (const node of wanted) node === place ? place = place.nextSibling : old.insertBefore(node, place);
  }

  function show({title, body}) {
    const next = Object.assign(document.createElement("template"), {innerHTML: body}), focus = document.activeElement;
    if (next.content.querySelector("canvas") && !window.Chart) return location.reload();
    document.title = title;
    patchChildren(main, next.content);
    manx.refresh();
    if (focus !== document.activeElement) focus.focus({preventScroll: true});
  }

  function tell(text) {
    if (notice.textContent !== text) notice.textContent = text;
    notice.hidden = !text;
  }

  function tellOfSilence() {
    // A finished page that was copied by itself has nothing to wait for.
    if (location.protocol === "file:" && !main.querySelector("h1 .blue")) return;
    const time = new Date(heard).toISOString().slice(0, 19).replace("T", " ");
    tell(`The farm cannot be reached, so these results are from ${time} UTC. The page keeps trying.`);
  }

  async function poll() {
    const overdue = setTimeout(tellOfSilence, 5000);
    try {
      const news = await load(main.dataset.news);
      if (news.stamp !== seen) show(await load(main.dataset.update));
      seen = news.stamp, heard = news.time * 1000;
      // A run that is killed cannot say so in its files, but one that lives writes them each minute.
      const minutes = Math.floor((Date.now() - heard) / 60000);
      tell(news.is_under_way && minutes >= 10
           ? `The run has written nothing for ${minutes} minutes. Unless this is a copy, it was cut short.` : "");
    } catch {
      tellOfSilence();
    }
    clearTimeout(overdue);
    setTimeout(poll, 500);
  }
  addEventListener("load", () => setTimeout(poll, 100));
})();
)js";

}  // namespace manx::farm
