"use strict";
// A document's own words only ever reach the page as text nodes.
const indexes = new WeakMap();
const marked = {};
let chosen = null;

function indexOf(section) {
  if (!indexes.has(section)) {
    const chains = new Map(), pieces = new Map();
    const add = (map, key, node) => map.has(key) ? map.get(key).push(node) : map.set(key, [node]);
    for (const node of section.querySelectorAll("[data-e]")) {
      add(chains, node.getAttribute("data-e"), node);
      if (node.hasAttribute("data-m")) add(pieces, node.getAttribute("data-m"), node);
    }
    let details;
    const read = () => details ??= JSON.parse(section.querySelector("script").textContent);
    indexes.set(section, { chains, pieces, read });
  }
  return indexes.get(section);
}

const indexAt = node => indexOf(node.closest("section"));
const chainOf = node => indexAt(node).chains.get(node.dataset.e);
const mentionsOf = node => chainOf(node).filter(each => each.matches(".m[tabindex]"));

function mark(name, nodes = []) {
  if (marked[name] === nodes) return;
  marked[name]?.forEach(node => node.classList.remove(name));
  nodes.forEach(node => node.classList.add(name));
  marked[name] = nodes;
}

function light(node) {
  node = node?.closest?.("[data-e]") ?? chosen;
  mark("lit", node ? chainOf(node) : []);
}

function element(tag, properties, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children);
  return node;
}

function describeLink(link, pieces) {
  const antecedent = pieces.get(String(link.to));
  const onclick = () => antecedent && go(antecedent[0]);
  const parts = [
    element("p", {}, "Linked to ", element("button", { onclick }, link.words)),
    element("p", {}, element("meter", { value: link.confidence }), `${Math.round(100 * link.confidence)}% sure`),
  ];
  if (link.rule) parts.push(element("p", {}, `Decided by: ${link.rule}`));
  if (link.candidates) {
    const rows = link.candidates.map(([words, score, factors]) => element("tr", {},
      element("td", {}, words, element("small", {}, factors.join(" · "))), element("td", {}, score)));
    const header = element("tr", {}, element("th", {}, "Candidate"), element("th", {}, "Score"));
    parts.push(element("table", {}, header, ...rows));
  }
  return parts;
}

function choose(node) {
  const { pieces, read } = indexAt(node);
  const own = pieces.get(node.dataset.m), links = read().links[node.dataset.m] ?? [];
  const note = read().notes[node.dataset.m], row = chainOf(node).findLast(each => each.matches("button"));
  const mentions = mentionsOf(node).filter(each => !each.matches(".missed")), place = mentions.indexOf(own[0]);
  const words = own.map(piece => piece.textContent).join("");
  const parts = [element("h2", {}, words.length > 120 ? words.slice(0, 119) + "…" : words)];
  if (place >= 0) {
    const about = `${node.dataset.kind ?? "mention"}, ${place + 1} of ${mentions.length} for `;
    parts.push(element("p", { className: "quiet" }, about, element("b", {}, row.querySelector("b").textContent)));
  }
  if (note) parts.push(element("p", { className: "note" }, note));
  for (const link of links) parts.push(...describeLink(link, pieces));
  if (!links.length && place >= 0) {
    parts.push(element("p", {}, place ? "No reason is recorded for this link." : "The entity's first mention."));
  }
  node.closest("section").querySelector(".details").replaceChildren(...parts);
  chosen = own[0];
  mark("chosen", own);
  mark("antecedent", links.flatMap(link => pieces.get(String(link.to)) ?? []));
  light(chosen);
}

function go(node) {
  choose(node);
  node.focus({ preventScroll: true });
  node.scrollIntoView({ block: "nearest" });
}

function step(nodes, from, by = 1) {
  if (nodes.length) go(nodes.at((nodes.indexOf(from) + by) % nodes.length));
}

document.addEventListener("mouseover", event => light(event.target));
document.addEventListener("focusin", event => light(event.target));
document.addEventListener("focusout", () => light(null));

document.addEventListener("click", ({ target }) => {
  const node = target.closest("[data-e], [data-error]");
  if (!node) return;
  if (node.dataset.m) choose(node);
  else if (node.dataset.e) step(mentionsOf(node), chosen);
  else step([...node.closest("section").querySelectorAll(`.m.${node.dataset.error}[tabindex]`)], chosen);
});

document.addEventListener("keydown", event => {
  const node = event.target;
  if (event.key === "Escape") {
    chosen = null;
    ["chosen", "antecedent", "lit"].forEach(name => mark(name));
    return;
  }
  if (!node.matches(".m") || event.altKey || event.ctrlKey || event.metaKey) return;
  if (event.key === "Enter" || event.key === " ") choose(node);
  else if (event.key === "ArrowRight") step(mentionsOf(node), node);
  else if (event.key === "ArrowLeft") step(mentionsOf(node), node, -1);
  else return;
  event.preventDefault();
});
