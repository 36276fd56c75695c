// @ts-check
// The whole run: what went wrong first, then every case.
import { fill, h } from "ui/dom.js";
import { shot } from "ui/picture.js";
import { blame, isRed, pill, placeOf, sign } from "ui/trace.js";
import { duration, joined, t as common } from "ui/words.js";
import { failureOf, latestPicture, run } from "viewer/run.js";
import { footer, summary } from "viewer/summary.js";
import { t } from "viewer/words.js";

/** @import { Case } from "viewer/run.js" */

const red = run.cases.filter((c) => isRed(c.verdict) && !c.quarantined);
const excused = run.cases.filter((c) => isRed(c.verdict) && c.quarantined);
const verdicts = [...new Set(run.cases.map((c) => c.verdict))];

/** @type {import("viewer/main.js").Tab} */
export const overview = {
  id: "cases",
  title: () => t(run.exploration ? "Runs" : "Cases"),
  present: true,
  count: run.cases.length,
  draw: () => h("main", { class: "sheet stack" }, !run.exploration && [summary(headline(), shares()), ...[...red, ...excused].map(failureCard)], caseList(), footer()),
};

function headline() {
  const n = run.cases.length;
  if (run.message) return t("The run is not whole");
  if (red.length > 0) return t("The case did not pass|{red} of {n} cases did not pass", { red: red.length, n });
  if (excused.length > 0) return t("Only cases in quarantine did not pass");
  return t("The case passed|All {n} cases passed", { n });
}

function shares() {
  const parts = verdicts.map((verdict) => ({ verdict, name: common(verdict), n: run.cases.filter((c) => c.verdict === verdict).length }));
  if (run.missing > 0) parts.push({ verdict: "skipped", name: t("not started"), n: run.missing });
  return [
    h("div", { class: "shares", "aria-hidden": true }, parts.map((part) => h("span", { class: part.verdict, style: `flex:${part.n}` }))),
    h("div", { class: "row" }, parts.map((part) => h("span", { class: `pill ${part.verdict}` }, `${part.n} ${part.name}`))),
  ];
}

/** @param {Case} c */
function failureCard(c) {
  const step = failureOf(c);
  const address = step ? `#step-${step.number}` : `#case-${c.number}`;
  return h("article", { class: `card exhibit brief ${c.verdict}` },
    h("a", { href: address, tabindex: -1 }, shot(step && (step.difference ?? latestPicture(c, step)), common("Screen"))),
    h("div", { class: "stack" },
      h("div", { class: "row" }, h("h2", {}, h("a", { class: "plain", href: address }, c.name)), pill(c.verdict), step && blame(step),
        c.quarantined && h("span", { class: "pill outline" }, t("in quarantine"))),
      step && h("p", {}, h("code", { class: "strong" }, step.text), " ", h("span", { class: "faint" }, joined(placeOf(step), c.platform))),
      h("p", { class: "message" }, c.message),
      h("p", { class: "details" }, step?.blame && step.verdict === "failed" && [step.details?.at(-1), " "], h("a", { href: address }, t("Open the step")))));
}

function caseList() {
  const longest = run.cases.reduce((most, c) => Math.max(most, c.ms), 1);
  const list = h("div", { class: "card cases" });
  const search = h("input", { type: "search", placeholder: t("Find a case or a step"), "aria-label": t("Find a case or a step"), oninput: show });
  const only = h("select", { "aria-label": t("Verdict"), onchange: show },
    h("option", { value: "" }, t("Every verdict")), verdicts.map((verdict) => h("option", { value: verdict }, common(verdict))));

  /** @param {Case} c */
  const row = (c) => h("a", { class: `plain ${c.verdict}`, href: `#case-${c.number}` },
    sign(c.verdict),
    h("span", { class: "grow" }, h("span", { class: "name" }, c.name), h("span", { class: "faint" }, joined(c.file, c.platform, c.device))),
    h("span", { class: "meter" }, h("span", { style: `width:${(100 * c.ms) / longest}%` })),
    h("span", { class: "time" }, duration(c.ms)));

  function show() {
    const sought = search.value.trim().toLowerCase();
    const texts = (/** @type {Case} */ c) => [c.name, c.file, c.device ?? "", c.message, ...c.steps.map((step) => step.text)];
    const chosen = run.cases.filter((c) => (!only.value || c.verdict === only.value) && texts(c).some((text) => text.toLowerCase().includes(sought)));
    fill(list, chosen.length > 0 ? chosen.map(row) : h("p", { class: "faint empty" }, t("No case matches.")));
  }
  show();
  return h("section", { class: "stack" }, h("div", { class: "row heading" }, h("h2", {}, overview.title()), search, only), list);
}
