// @ts-check
// The trace as pages get it, and its smallest signs. Verdicts are never worked out here.
import { h } from "ui/dom.js";
import { icon } from "ui/icons.js";
import { t } from "ui/words.js";

/** @typedef {"passed" | "healed" | "flaky" | "review" | "error" | "failed" | "skipped"} Verdict */
/** @typedef {{locator: string, bounds: number[], screen: number[]}} Target */
/** @typedef {{from: string, to: string, why: string, band: "sure" | "likely", confidence: number}} Heal */
/** @typedef {{role: string, model: string, prompt: string, reply: string, error?: string, input_tokens: number, output_tokens: number, ms: number}} ModelCall */
/**
 * @typedef {object} Step
 * @property {number} number
 * @property {string} file
 * @property {number} line
 * @property {string} text
 * @property {number} ms
 * @property {Verdict} verdict
 * @property {"launch" | "before" | "closing" | "after"} [phase]
 * @property {string} [within]
 * @property {string} [reason]
 * @property {boolean} [retried]
 * @property {string} [message]
 * @property {string[]} [details]
 * @property {string[]} [notes]
 * @property {string[]} [log]
 * @property {string[]} [listing]
 * @property {"app" | "test" | "environment"} [blame]
 * @property {Heal} [heal]
 * @property {Target} [element]
 * @property {string} [screen]
 * @property {string} [before]
 * @property {string} [after]
 * @property {string} [expected]
 * @property {string} [difference]
 * @property {ModelCall[]} [model_calls]
 */

/** @param {Verdict} verdict */
export const isRed = (verdict) => !["passed", "healed", "flaky", "skipped"].includes(verdict);

/** The verdict whose sign and colour a step takes. @param {Step} step @returns {Verdict} */
export const shownAs = (step) => (step.retried && isRed(step.verdict) ? "flaky" : step.verdict);

/** @param {Step} step */
export const placeOf = (step) => (step.line ? `${step.file}:${step.line}` : step.file);

/** @param {Verdict} verdict */
export const sign = (verdict) => h("span", { class: `sign ${verdict}`, role: "img", "aria-label": t(verdict) }, icon(verdict));

/** @param {Verdict} verdict */
export const pill = (verdict) => h("span", { class: `pill ${verdict}` }, t(verdict));

/** @param {Step} step */
export function blame(step) {
  return step.blame && step.verdict !== "review" && h("span", { class: "pill outline" }, t(`Looks like the ${step.blame}`));
}
