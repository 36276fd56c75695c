// @ts-check
// The evidence of one step.
import { h } from "ui/dom.js";
import { sideBySide } from "ui/heal.js";
import { figure } from "ui/picture.js";
import { said } from "ui/said.js";
import { blame, isRed, pill, placeOf, shownAs } from "ui/trace.js";
import { duration, joined, t as common } from "ui/words.js";
import { latestPicture } from "viewer/run.js";
import { t } from "viewer/words.js";

/** @import { Child } from "ui/dom.js" */
/** @import { ModelCall, Step } from "ui/trace.js" */
/** @import { Case } from "viewer/run.js" */

/** @param {Case} c @param {Step} step */
export function evidence(c, step) {
  const red = isRed(step.verdict);
  const facts = joined(placeOf(step), step.phase && t(`phase: ${step.phase}`), step.within, step.verdict !== "skipped" && duration(step.ms));
  return [
    h("div", { class: `stack account ${shownAs(step)}` },
      h("div", { class: "row" }, pill(step.verdict), step.retried && h("span", { class: "pill" }, t("tried again")), blame(step), h("span", { class: "faint" }, facts)),
      red && h("small", { class: "label" }, common("Expected")),
      h("h2", {}, h("code", {}, step.text)),
      red && h("small", { class: "label" }, common("Actual")),
      step.message && (red || !step.heal) && h("p", { class: "message" }, said(step.message)),
      step.details && h("p", { class: "details" }, said(step.details.join("\n"))),
      step.verdict === "skipped" && !step.message && !step.notes && h("p", { class: "faint" }, t("This step was not run.")),
      step.heal && sideBySide(step.heal),
      step.notes?.map((note) => h("p", { class: "note" }, note)),
      h("dl", {},
        fact(t("Reason"), step.reason),
        fact(t("Element"), step.element && h("code", {}, step.element.locator)),
        fact(t("Match"), step.element && !step.heal && t("By the step's own words or its lock, with no heal")),
        fact(common("Screen"), step.screen)),
      step.log && fold(t("Log"), true, h("pre", {}, step.log.join("\n"))),
      step.model_calls?.map(modelCall),
      step.listing && fold(t("The screen as the engine saw it"), false, h("pre", {}, step.listing.join("\n")))),
    h("div", { class: "pictures" }, pictures(c, step)),
  ];
}

/** The element is boxed in the step's first picture: after an action, something else may be in its place. @param {Case} c @param {Step} step */
function pictures(c, step) {
  if (step.expected || step.difference) {
    return [figure(step.expected, common("Baseline")), figure(step.after, common("Actual")), figure(step.difference, common("Difference"))];
  }
  if (step.before && step.after && step.before !== step.after) {
    return [figure(step.before, common("Before"), step.element), figure(step.after, common("After"))];
  }
  if (step.before || step.after) return figure(step.before ?? step.after, common(step.after ? "Screen" : "Before"), step.element);
  return step.verdict !== "skipped" && figure(latestPicture(c, step), t("The last picture before it"));
}

/** @param {string} name @param {Child} value */
const fact = (name, value) => (value ? [h("dt", {}, name), h("dd", {}, value)] : null);

/** @param {string} title @param {boolean} open @param {Child[]} content */
const fold = (title, open, ...content) => h("details", { open }, h("summary", {}, title), ...content);

/** @param {ModelCall} call */
function modelCall(call) {
  const tokens = t("{input} tokens in, {output} out", { input: call.input_tokens, output: call.output_tokens });
  return fold(joined(t("Model"), call.role, call.model, tokens, duration(call.ms)), Boolean(call.error),
    call.error && h("p", { class: "message error" }, call.error),
    h("small", {}, t("Prompt")), h("pre", {}, call.prompt),
    h("small", {}, t("Reply")), h("pre", {}, call.reply));
}
