// @ts-check
// One case: its filmstrip, its steps, and the evidence of the chosen step.
import { fill, h, reveal } from "ui/dom.js";
import { icon } from "ui/icons.js";
import { said } from "ui/said.js";
import { isRed, pill, shownAs, sign } from "ui/trace.js";
import { duration, joined } from "ui/words.js";
import { filmstrip } from "viewer/filmstrip.js";
import { failureOf, run } from "viewer/run.js";
import { evidence } from "viewer/step.js";
import { inQuarantine } from "viewer/summary.js";
import { trendLine } from "viewer/trend.js";
import { t } from "viewer/words.js";

/** @import { Step } from "ui/trace.js" */
/** @import { Case } from "viewer/run.js" */

/** @param {Case} c @param {number} [number] the step to open on @returns {import("viewer/main.js").View} */
export function caseView(c, number) {
  const opening = c.steps.find((step) => step.number === number) ?? failureOf(c) ?? c.steps.find((step) => shownAs(step) === c.verdict);
  let at = opening ? c.steps.indexOf(opening) : 0;
  const longest = c.steps.reduce((most, step) => Math.max(most, step.ms), 1);
  const rows = c.steps.map((step, i) => stepRow(step, longest, () => choose(i, true)));
  const list = h("nav", { class: "card steps", "aria-label": t("Steps") },
    c.steps.map((step, i) => [step.within !== c.steps[i - 1]?.within && step.within && h("p", { class: "within" }, step.within), rows[i]]));
  const detail = h("section", { class: "card evidence", "aria-live": "polite" });
  const film = filmstrip(c, () => at, choose);

  function show() {
    list.querySelector("[aria-current]")?.removeAttribute("aria-current");
    list.querySelector("[tabindex='0']")?.setAttribute("tabindex", "-1");
    if (!rows[at]) return;
    rows[at].setAttribute("aria-current", "true");
    rows[at].tabIndex = 0;
    if (list.contains(document.activeElement)) rows[at].focus({ preventScroll: true });
    fill(detail, evidence(c, c.steps[at]));
    reveal(list, rows[at]);
    film.show();
  }

  /** @param {number} index @param {boolean} [fromList] */
  function choose(index, fromList) {
    if (!c.steps[index]) return;
    at = index;
    show();
    history.replaceState(null, "", `#step-${c.steps[at].number}`);
    if (fromList) detail.scrollIntoView({ block: "nearest" });
  }

  const place = run.cases.indexOf(c);
  const open = (/** @type {Case | undefined} */ other) => other && (location.hash = `#case-${other.number}`);
  const [earlier, later] = [() => choose(at - 1), () => choose(at + 1)];
  /** @type {Record<string, () => unknown>} */
  const keys = {
    ArrowUp: earlier, ArrowLeft: earlier, k: earlier, ArrowDown: later, ArrowRight: later, j: later,
    Home: () => choose(0),
    End: () => choose(c.steps.length - 1),
    f: () => choose(c.steps.findIndex((step) => step === failureOf(c))),
    p: film.toggle,
    "[": () => open(run.cases[place - 1]),
    "]": () => open(run.cases[place + 1]),
    Escape: () => (location.hash = "#cases"),
  };

  /** @param {"previous" | "next"} way @param {Case | undefined} other */
  const turn = (way, other) => h("button", { disabled: !other, title: t(`The ${way} case`), "aria-label": t(`The ${way} case`), onclick: () => open(other) }, icon(way));
  const heading = h("header", { class: "row" },
    h("div", { class: "title" }, sign(c.verdict), h("h1", {}, c.name)), pill(c.verdict), inQuarantine(c),
    h("span", { class: "faint about" }, joined(c.file, c.platform, c.device, c.ms > 0 && duration(c.ms))),
    trendLine(c),
    run.cases.length > 1 && h("span", { class: "row" },
      h("span", { class: "time" }, `${place + 1} / ${run.cases.length}`), turn("previous", run.cases[place - 1]), turn("next", run.cases[place + 1])));
  const unexplained = isRed(c.verdict) && c.message !== failureOf(c)?.message;

  return {
    element: h("main", { class: "case" },
      h("div", { class: "stack" }, heading, unexplained && h("p", { class: `message ${c.verdict}` }, said(c.message)), film.element),
      list, detail, h("p", { class: "faint keys" }, t("↑ ↓ steps · P play · F the failure · [ ] cases · Esc all cases"))),
    onShown: show,
    onKey(key) {
      keys[key]?.();
      return key in keys;
    },
  };
}

/** @param {Step} step @param {number} longest @param {() => void} choose */
function stepRow(step, longest, choose) {
  const onclick = (/** @type {Event} */ event) => {
    event.preventDefault();
    choose();
  };
  const classes = `plain ${shownAs(step)} ${step.phase ? "implicit" : ""} ${step.within ? "inner" : ""}`;
  return h("a", { class: classes, id: `step-${step.number}`, href: `#step-${step.number}`, tabindex: -1, onclick },
    sign(shownAs(step)),
    h("span", { class: "grow" }, h("code", {}, step.text), step.notes?.map((note) => h("span", { class: "note cut" }, note))),
    step.model_calls && h("span", { class: "pill outline" }, t("Model")),
    step.verdict !== "skipped" && h("span", { class: "time" }, duration(step.ms),
      h("span", { class: "meter" }, h("span", { style: `width:${(100 * step.ms) / longest}%` }))));
}
