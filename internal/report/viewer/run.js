// @ts-check
// The run that the page shows, as view.go gives it.
import { pageData } from "ui/dom.js";

/** @import { Step, Target, Verdict } from "ui/trace.js" */
/** @import { Finding } from "ui/finding.js" */
/**
 * @typedef {{number: number, name: string, file: string, platform: string, device?: string, verdict: Verdict, message: string,
 *   failure?: number, quarantined?: boolean, ms: number, steps: Step[], trend?: Trend}} Case
 */
/** @typedef {{verdicts: Verdict[], ms: number[], usual_ms?: number}} Trend */
/** @typedef {{cases: number[], step?: string}} Cause */
/** @typedef {{cells: number[], passed: boolean}} MatrixRow */
/** @typedef {{id: string, name: string, picture?: string, depth: number, controls: number, tried: number}} Screen */
/** @typedef {{from: string, to: string, step: string}} Edge */
/** @typedef {{actions: number, screens: number}} Progress */
/** @typedef {{screen: string, control: string, why: string, allow?: string, picture?: string, element: Target}} HeldBack */
/**
 * @typedef {{app: string, platform: string, goal?: string, seed: number, actions: number, why: string, notes?: string[],
 *   screens: Screen[], edges: Edge[], coverage: Progress[], findings: Finding[], held_back: HeldBack[]}} Exploration
 * @typedef {{id: string, tool: string, started: string, strict?: boolean, verdict: Verdict, message: string, ms: number,
 *   missing: number, left_out?: number, model_calls: number, cases: Case[], causes: Cause[], matrix?: {devices: string[], rows: MatrixRow[]},
 *   shard?: {index: number, count: number}, exploration?: Exploration}} Run
 */

/** @type {Run} */
export const run = pageData;

const byNumber = new Map(run.cases.map((c) => [c.number, c]));

/** @param {number} number */
export const caseNumbered = (number) => byNumber.get(number);

/** @param {number} number */
export const caseOfStep = (number) => run.cases.find((c) => c.steps.some((step) => step.number === number));

/** @param {Case} c */
export const failureOf = (c) => c.steps.find((step) => step.number === c.failure);

/** The last picture that the case has up to a step. @param {Case} c @param {Step} step */
export function latestPicture(c, step) {
  const shown = c.steps.findLast((other) => other.number <= step.number && (other.after || other.before));
  return shown?.after ?? shown?.before;
}

/** @param {string | undefined} id */
export const screenName = (id) => run.exploration?.screens.find((screen) => screen.id === id)?.name ?? "";
