// @ts-check
// The whole run: what went wrong first, then every case.
import { fill, h } from "ui/dom.js";
import { isRed, sign } from "ui/trace.js";
import { duration, joined, t as common } from "ui/words.js";
import { causeCards } from "viewer/causes.js";
import { run } from "viewer/run.js";
import { footer, summary } from "viewer/summary.js";
import { trendLine } from "viewer/trend.js";
import { t } from "viewer/words.js";

/** @import { Case } from "viewer/run.js" */

// A list shows this many cases until it is asked for all.
const mostRows = 300;

const counted = run.cases.filter((c) => !c.quarantined);
const quarantined = run.cases.filter((c) => c.quarantined);
const longest = run.cases.reduce((most, c) => Math.max(most, c.ms), 1);

/** @param {Case[]} cases */
const verdictsOf = (cases) => [...new Set(cases.map((c) => c.verdict))];

/** @type {import("viewer/main.js").Tab} */
export const overview = {
  id: "cases",
  title: () => t(run.exploration ? "Runs" : "Cases"),
  present: true,
  count: run.cases.length,
  draw: () => h("main", { class: "sheet stack" }, !run.exploration && [summary(headline(), shares()), ...causeCards()], caseLists(), footer()),
};

function headline() {
  const n = counted.length;
  const red = counted.filter((c) => isRed(c.verdict)).length;
  if (run.message) return t("The run is not whole");
  if (run.cases.length === 0 && run.left_out) return t("The change touches no case, so none was run");
  if (run.cases.length === 0) return t("This run has no cases");
  if (red > 0) return t("The case did not pass|{red} of {n} cases did not pass", { red, n });
  if (quarantined.length === 0) return t("The case passed|All {n} cases passed", { n });
  return t("{n} case passed, and {apart} in quarantine did not count|{n} cases passed, and {apart} in quarantine did not count", { n, apart: quarantined.length });
}

function shares() {
  const parts = verdictsOf(counted).map((verdict) => ({ verdict, name: common(verdict), n: counted.filter((c) => c.verdict === verdict).length }));
  if (quarantined.length > 0) parts.push({ verdict: "skipped", name: t("in quarantine"), n: quarantined.length });
  if (run.missing > 0) parts.push({ verdict: "skipped", name: t("not started"), n: run.missing });
  if (run.left_out) parts.push({ verdict: "skipped", name: t("left out"), n: run.left_out });
  return [
    h("div", { class: "shares", "aria-hidden": true }, parts.map((part) => h("span", { class: part.verdict, style: `flex:${part.n}` }))),
    h("div", { class: "row" }, parts.map((part) => h("span", { class: `pill ${part.verdict}` }, `${part.n} ${part.name}`))),
  ];
}

/** @param {Case} c */
function row(c) {
  return h("a", { class: `plain ${c.verdict}`, href: `#case-${c.number}` },
    sign(c.verdict),
    h("span", { class: "grow" }, h("span", { class: "name" }, c.name), h("span", { class: "faint" }, joined(c.file, c.platform, c.device)), trendLine(c)),
    h("span", { class: "meter" }, h("span", { style: `width:${(100 * c.ms) / longest}%` })),
    h("span", { class: "time" }, duration(c.ms)));
}

/** The cases that count, and below them those in quarantine. One search narrows both. */
function caseLists() {
  const [list, apart] = [h("div", { class: "card cases" }), h("div", { class: "card cases" })];
  const search = h("input", { type: "search", placeholder: t("Find a case or a step"), "aria-label": t("Find a case or a step"), oninput: show });
  const only = h("select", { "aria-label": t("Verdict"), onchange: show },
    h("option", { value: "" }, t("Every verdict")), verdictsOf(run.cases).map((verdict) => h("option", { value: verdict }, common(verdict))));

  /** @param {Case[]} cases */
  function matching(cases) {
    const sought = search.value.trim().toLowerCase();
    const texts = (/** @type {Case} */ c) => [c.name, c.file, c.device ?? "", c.message, ...c.steps.map((step) => step.text)];
    const chosen = cases.filter((c) => (!only.value || c.verdict === only.value) && (!sought || texts(c).some((text) => text.toLowerCase().includes(sought))));
    if (chosen.length === 0) return h("p", { class: "faint empty" }, t("No case matches."));
    /** @returns {void} */
    const showAll = () => more.replaceWith(...chosen.slice(mostRows).map(row));
    const more = h("p", { class: "empty" }, h("button", { onclick: showAll }, t("Show all {n}", { n: chosen.length })));
    return [chosen.slice(0, mostRows).map(row), chosen.length > mostRows && more];
  }

  function show() {
    fill(list, matching(counted));
    fill(apart, matching(quarantined));
  }
  show();
  return [
    h("section", { class: "stack" }, h("div", { class: "row heading" }, h("h2", {}, overview.title()), search, only), list),
    quarantined.length > 0 && h("section", { class: "stack quarantine" },
      h("h2", { class: "heading" }, t("In quarantine")), h("p", { class: "faint" }, t("These ran, and count neither for nor against the run.")), apart),
  ];
}
