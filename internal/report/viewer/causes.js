// @ts-check
// What went wrong, once for each cause.
import { h } from "ui/dom.js";
import { shot } from "ui/picture.js";
import { said } from "ui/said.js";
import { blame, pill, placeOf } from "ui/trace.js";
import { joined, t as common } from "ui/words.js";
import { caseNumbered, failureOf, latestPicture, run } from "viewer/run.js";
import { trendLine } from "viewer/trend.js";
import { t } from "viewer/words.js";

/** @import { Case, Cause } from "viewer/run.js" */

// A cause with more cases than this has their names folded away.
const mostUnfolded = 5;

export const causeCards = () => run.causes.map(card);

/** @param {Case} c */
const addressOf = (c) => (c.failure ? `#step-${c.failure}` : `#case-${c.number}`);

/** @param {Cause} cause */
function titleOf({ cases, step }) {
  return step ? t("{n} cases stop at {step}", { n: cases.length, step }) : t("{n} cases stop in the same way", { n: cases.length });
}

/** The evidence is that of the first case. @param {Cause} cause */
function card(cause) {
  const cases = cause.cases.flatMap((number) => caseNumbered(number) ?? []);
  const [c] = cases;
  const shared = cases.length > 1;
  const step = failureOf(c);
  const address = addressOf(c);
  return h("article", { class: `card exhibit brief ${c.verdict}` },
    h("a", { href: address, tabindex: -1 }, shot(step && (step.difference ?? latestPicture(c, step)), common("Screen"))),
    h("div", { class: "stack" },
      h("div", { class: "row" }, h("h2", {}, h("a", { class: "plain", href: address }, shared ? titleOf(cause) : c.name)), pill(c.verdict), step && blame(step)),
      step && h("p", {}, h("code", { class: "strong" }, step.text), " ",
        h("span", { class: "faint" }, joined(placeOf(step), c.platform, shared ? c.name : c.device))),
      h("p", { class: "message" }, said(c.message)),
      h("p", { class: "details" }, step?.blame && step.verdict === "failed" && [said(step.details?.at(-1)), " "], h("a", { href: address }, t("Open the step"))),
      shared ? members(cases) : trendLine(c)));
}

/** @param {Case[]} cases */
function members(cases) {
  return h("details", { class: "members", open: cases.length <= mostUnfolded },
    h("summary", {}, t("The {n} cases", { n: cases.length })),
    h("ul", {}, cases.map((c) => h("li", {}, h("a", { href: addressOf(c) }, c.name), " ", h("span", { class: "faint" }, joined(c.file, c.device))))));
}
