// @ts-check
// One finding of an exploration.
import { h } from "ui/dom.js";
import { figure, within } from "ui/picture.js";
import { joined, t } from "ui/words.js";

/** @import { Child } from "ui/dom.js" */
/** @typedef {{id: string, name: string, picture?: string}} Place */
/**
 * @typedef {object} Finding
 * @property {"crash" | "anr" | "error dialog" | "endless loading" | "white screen" | "failed requests" | "dead control" | "raw value"} kind
 * @property {"confirmed" | "suspected" | "environmental"} standing
 * @property {"high" | "medium" | "low"} risk
 * @property {string} message
 * @property {number} times
 * @property {boolean} reproduced
 * @property {string[]} [details]
 * @property {string} [reason]
 * @property {string} [screen]
 * @property {string} [picture]
 * @property {string} [flow]
 * @property {string[]} [steps]
 * @property {number} [case]
 */

/** The verdict whose colour a finding takes. @param {Finding} finding */
export const toneOf = (finding) => ({ confirmed: "failed", suspected: "healed", environmental: "error" })[finding.standing];

/** @param {Finding} finding @param {Place[]} screens @param {string} folder the run's, from the page @param {Child} actions */
export function findingCard(finding, screens, folder, actions) {
  const screen = screens.find((one) => one.id === finding.screen);
  return h("article", { class: `card exhibit ${toneOf(finding)}` },
    figure(within(folder, finding.picture ?? screen?.picture), screen?.name ?? t("Screen")),
    h("div", { class: "stack" },
      h("div", { class: "row" },
        h("h3", { class: "capital" }, t(finding.kind)),
        h("span", { class: "pill" }, t(finding.standing)),
        h("span", { class: "pill outline" }, t("Risk: {risk}", { risk: t(finding.risk) }))),
      h("p", { class: "message" }, finding.message),
      finding.details && h("pre", {}, finding.details.join("\n")),
      finding.steps && h("ol", { class: "path" }, finding.steps.map((step) => h("li", {}, h("code", {}, step)))),
      h("p", { class: "faint" }, joined(
        t("Met once|Met {n} times", { n: finding.times }),
        t(finding.reproduced ? "Reproduced from a fresh start" : "Not reproduced"),
        finding.reason)),
      h("div", { class: "row" }, actions)));
}
