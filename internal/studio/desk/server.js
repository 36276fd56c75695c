// @ts-check
// The studio's server: its commands, and its state as state.go gives it.
import { t } from "desk/words.js";

/** @import { Step, Verdict } from "ui/trace.js" */
/** @typedef {{name: string, target: string, bounds: number[], takes?: "text" | "password" | "option"}} ScreenElement */
/** @typedef {{id: number, size: number[], summary: string, picture: string | null, elements: ScreenElement[] | null}} Screen */
/** @typedef {{step: Step, failed: boolean, points: boolean}} Pause */
/** @typedef {{name?: string, kind?: "main" | "negative", text: string}} PlanItem */
/** @typedef {{id: number, pause?: Pause, plan?: {question: string, items: PlanItem[]}, fact?: {question: string, secret: boolean}}} Question */
/** @typedef {{step: string, basis: "stated" | "inferred", confidence: number, reason?: string}} Mark */
/** @typedef {{name: string, sentence: string, verdict: Verdict, message?: string, path?: string, draft?: string, steps: Mark[]}} Written */
/** @typedef {{verdict: Verdict, message: string, run: string, changes: number, written?: Written[]}} Result */
/**
 * @typedef {{version: number, doing: "" | "launching" | "acting" | "running" | "writing", live: boolean, screen: Screen | null,
 *   steps: Step[] | null, running: Step | null, asking: Question | null, result: Result | null}} State
 */

/** @type {State} */
export let state = { version: -1, doing: "", live: false, screen: null, steps: null, running: null, asking: null, result: null };

/** What a person has been told last, until they dismiss it or do something else. */
export let notice = "";

let redraw = () => {};

/** Has the page brought up to date. */
export const refresh = () => redraw();

/** @param {string} text */
export function tell(text) {
  notice = text;
  refresh();
}

/** Gives a command's result, or undefined after telling why there is none. @param {string} name @param {object} [body] @returns {Promise<any>} */
export async function call(name, body = {}) {
  try {
    const reply = await fetch(name, { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) });
    if (reply.ok) return await reply.json();
    tell((await reply.text()).trim());
  } catch {
    tell(t("The studio has stopped. Start it again, and open its new address."));
  }
}

/** As call, for something that a person asked for. @param {string} name @param {object} [body] */
export function order(name, body) {
  tell("");
  return call(name, body);
}

/** Answers what the studio is asking. @param {string} choice @param {object} [more] */
export const answer = (choice, more) => order("answer", { question: state.asking?.id, choice, ...more });

/** Follows the state for as long as the page is open. @param {() => void} changed */
export async function follow(changed) {
  redraw = changed;
  for (;;) {
    try {
      state = await (await fetch(`state?after=${state.version}`)).json();
    } catch {
      return tell(t("The studio has stopped. Start it again, and open its new address."));
    }
    changed();
  }
}
