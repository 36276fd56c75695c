// @ts-check
// The screens of an exploration, in rows by their distance from the start, and the ways between them.
import { fill, h, reveal, svg } from "ui/dom.js";
import { toneOf } from "ui/finding.js";
import { figure, shot } from "ui/picture.js";
import { t as common } from "ui/words.js";
import { run, screenName } from "viewer/run.js";
import { t } from "viewer/words.js";

/** @import { Edge, Exploration, Screen } from "viewer/run.js" */

const node = { width: 96, height: 176 };
const cell = { width: 112, height: 232 };

/** @type {import("viewer/main.js").Tab} */
export const map = {
  id: "map",
  title: () => t("Map"),
  present: Boolean(run.exploration?.screens.length),
  count: run.exploration?.screens.length,
  draw: () => h("main", { class: "atlas" }, run.exploration && atlas(run.exploration)),
};

/**
 * Lays the screens out as a tree: each under the first screen of the row above that leads to it.
 * @param {Exploration} x
 */
function layOut(x) {
  const depths = [...new Set(x.screens.map((screen) => screen.depth))].sort((a, b) => a - b);
  /** @type {Map<string, {left: number, top: number, parent?: string}>} */
  const places = new Map();
  const rows = depths.map((depth) => x.screens.filter((screen) => screen.depth === depth));
  const width = Math.max(...rows.map((row) => row.length)) * cell.width;
  rows.forEach((row, level) => {
    const placed = row.map((screen) => {
      const parent = x.edges.find((edge) => edge.to === screen.id && places.get(edge.from)?.top === (level - 1) * cell.height)?.from;
      return { id: screen.id, parent, order: places.get(parent ?? "")?.left ?? width };
    });
    placed.sort((a, b) => a.order - b.order).forEach(({ id, parent }, i) => {
      places.set(id, { left: ((i + 0.5) * width) / row.length - node.width / 2, top: level * cell.height, parent });
    });
  });
  return { places, width, height: (rows.length - 1) * cell.height + node.height };
}

/** @param {{left: number, top: number}} from @param {{left: number, top: number}} to */
function curve(from, to) {
  const [x1, x2] = [from.left + node.width / 2, to.left + node.width / 2];
  const leaves = to.top >= from.top ? 1 : -1;
  const arrives = to.top > from.top ? -1 : 1;
  const [y1, y2] = [from.top + (leaves > 0 ? node.height : 0), to.top + (arrives > 0 ? node.height : 0)];
  const bend = (cell.height - node.height) / 1.5;
  return `M${x1} ${y1}C${x1} ${y1 + leaves * bend} ${x2} ${y2 + arrives * bend} ${x2} ${y2}`;
}

/** @param {Exploration} x */
function atlas(x) {
  const { places, width, height } = layOut(x);
  const ways = svg("svg", { width, height, "aria-hidden": true });
  const aside = h("aside", { class: "card stack", "aria-live": "polite" });
  const nodes = x.screens.map((screen) => {
    const found = x.findings.filter((finding) => finding.screen === screen.id);
    const place = places.get(screen.id);
    const style = `left:${place?.left}px;top:${place?.top}px;width:${node.width}px;height:${node.height}px`;
    return h("button", { class: "node", style, title: screen.name, onclick: () => choose(screen) },
      shot(screen.picture, ""), h("span", { class: "cut" }, screen.name),
      found.length > 0 && h("span", { class: `count ${toneOf(found[0])}` }, found.length));
  });
  const ground = h("div", { class: "card ground" }, h("div", { style: `width:${width}px;height:${height}px` }, ways, nodes));

  /** Only the tree and the chosen screen's own ways are drawn: all of them at once would hide each other. @param {Screen} screen */
  function choose(screen) {
    nodes.forEach((button, i) => button.setAttribute("aria-pressed", String(x.screens[i] === screen)));
    fill(ways, x.edges.map((edge) => {
      const [from, to] = [places.get(edge.from), places.get(edge.to)];
      const own = edge.from === screen.id;
      return from && to && from !== to && (own || to.parent === edge.from) && svg("path", { class: own ? "own" : "", d: curve(from, to) });
    }));
    fill(aside, about(x, screen, choose));
    reveal(ground, nodes[x.screens.indexOf(screen)]);
  }
  queueMicrotask(() => choose(x.screens[0])); // once the map is in the page
  return [ground, aside];
}

/** @param {Exploration} x @param {Screen} screen @param {(screen: Screen) => void} choose */
function about(x, screen, choose) {
  /** @param {string} title @param {Edge[]} edges @param {"from" | "to"} end */
  const ways = (title, edges, end) => edges.length > 0 && h("div", { class: "ways" }, h("small", {}, title), edges.map((edge) => {
    const other = x.screens.find((one) => one.id === edge[end]) ?? screen;
    return h("button", { class: "quiet", onclick: () => choose(other) }, h("code", { class: "cut" }, edge.step), h("span", { class: "cut" }, screenName(edge[end])));
  }));
  return [
    h("h2", {}, screen.name),
    figure(screen.picture, t("{tried} of {controls} controls tried", { tried: screen.tried, controls: screen.controls })),
    x.findings.filter((finding) => finding.screen === screen.id).map((finding) =>
      h("a", { class: `message plain ${toneOf(finding)}`, href: "#findings" }, `${common(finding.kind)}: ${finding.message}`)),
    ways(t("Leads to"), x.edges.filter((edge) => edge.from === screen.id), "to"),
    ways(t("Reached from"), x.edges.filter((edge) => edge.to === screen.id), "from"),
  ];
}
