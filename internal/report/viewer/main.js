// @ts-check
// The frame of the report, and the view that the address names.
import { fill, h, isTyping } from "ui/dom.js";
import { icon } from "ui/icons.js";
import { switches } from "ui/settings.js";
import { pill } from "ui/trace.js";
import { caseView } from "viewer/case.js";
import { findings } from "viewer/findings.js";
import { heals } from "viewer/heals.js";
import { heldBack } from "viewer/held.js";
import { map } from "viewer/map.js";
import { matrix } from "viewer/matrix.js";
import { overview } from "viewer/overview.js";
import { caseNumbered, caseOfStep, run } from "viewer/run.js";

/** @typedef {{element: HTMLElement, onKey?: (key: string) => boolean, onShown?: () => void}} View */
/**
 * A view with a tab of its own, at the address #id.
 * @typedef {{id: string, title: () => string, present: boolean, count?: number, draw: () => HTMLElement}} Tab
 */

/** @type {Tab[]} */
const tabs = [findings, map, heldBack, overview, matrix, heals].filter((tab) => tab.present);

/** @type {View | undefined} */
let view;

/** @returns {{tab: Tab, view: View}} */
function choose() {
  const [id, number] = location.hash.slice(1).split(/-(?=\d+$)/);
  const named = id === "step" ? caseOfStep(Number(number)) : id === "case" ? caseNumbered(Number(number)) : undefined;
  const only = !id && run.cases.length === 1 && !run.exploration && !run.message ? run.cases[0] : undefined;
  const shown = named ?? only;
  if (shown) return { tab: overview, view: caseView(shown, id === "step" ? Number(number) : undefined) };
  const tab = tabs.find((one) => one.id === id) ?? tabs[0];
  return { tab, view: { element: tab.draw() } };
}

function draw() {
  const chosen = choose();
  view = chosen.view;
  const links = tabs.map((tab) => h("a", { href: `#${tab.id}`, "aria-current": tab === chosen.tab },
    tab.title(), tab.count !== undefined && h("span", { class: "pill" }, tab.count)));
  fill(document.body,
    h("header", { class: "bar" },
      h("a", { class: "brand", href: `#${tabs[0].id}` }, icon("bow"), "Artemis", pill(run.verdict)),
      h("nav", { class: "tabs" }, links),
      switches(draw)),
    view.element);
  view.onShown?.();
}

addEventListener("hashchange", () => {
  scrollTo(0, 0);
  draw();
});
addEventListener("keydown", (event) => {
  if (!isTyping(event) && !document.querySelector("dialog") && view?.onKey?.(event.key)) event.preventDefault();
});
draw();
