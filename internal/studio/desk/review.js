// @ts-check
// After a run: its heals, repairs and baselines to accept or reject, and its findings to confirm or pin.
import { fill, h } from "ui/dom.js";
import { findingCard } from "ui/finding.js";
import { sideBySide } from "ui/heal.js";
import { figure, within } from "ui/picture.js";
import { pill } from "ui/trace.js";
import { t as common } from "ui/words.js";
import { listFlows, openFlow, reread } from "desk/document.js";
import { button } from "desk/parts.js";
import { call, order } from "desk/server.js";
import { t } from "desk/words.js";

/** @import { Heal, Target, Verdict } from "ui/trace.js" */
/** @import { Finding, Place } from "ui/finding.js" */
/** @typedef {{key: string, title: string, places: string[], doubt?: string, heal?: Heal, diff?: string[], rewords: boolean, picture?: string, element?: Target}} Change */
/** @typedef {{verdict: Verdict, cases: string[], changes: Change[], exploration: {findings: Finding[], screens: Place[]} | null}} Reviewed */

/** A link that opens a flow in the editor. @param {string} name */
export const flowLink = (name) => h("a", { href: "#flow", onclick: () => listFlows().then(() => openFlow(name)) }, name);

/** @returns {import("desk/parts.js").Panel} */
export function reviewPanel() {
  const choice = h("select", { "aria-label": t("Run to review"), onchange: show });
  const body = h("div", { class: "stack" });
  const element = h("main", { class: "sheet stack" }, h("div", { class: "row" }, h("h1", { class: "grow" }, t("Review")), choice), body);

  async function show() {
    const run = choice.value;
    /** @type {Reviewed | undefined} */
    const found = await call("review", { run });
    if (run !== choice.value) return;
    const findings = found?.exploration?.findings ?? [];
    fill(body, found && [
      h("p", { class: "row" }, pill(found.verdict),
        h("span", { class: "grow cut faint" }, found.exploration ? t("An exploration") : found.cases.join(" · ")),
        h("a", { href: `runs/${encodeURIComponent(run)}/`, target: "_blank" }, t("Open the report"))),
      found.changes.map((change) => changeCard(run, change)),
      findings.map((finding, i) => findingCard(finding, found.exploration?.screens ?? [], `runs/${run}`, findingChoices(run, finding, i + 1, show))),
      found.changes.length + findings.length === 0 && h("p", { class: "card empty faint" }, t("This run leaves nothing to settle.")),
    ]);
  }

  call("runs").then((/** @type {string[] | undefined} */ names = []) => {
    fill(choice, names.map((name) => h("option", { value: name }, name)));
    choice.hidden = names.length === 0;
    if (names.length > 0) show();
    else fill(body, h("p", { class: "card empty faint" }, t("The project has no runs yet.")));
  });
  return { element, update() {} };
}

/** @param {string} run @param {Change} change */
function changeCard(run, change) {
  const choices = h("div", { class: "row", "aria-live": "polite" });
  /** @param {"accept" | "reword" | "reject"} choice */
  const settle = (choice) => async () => {
    if (await order("settle", { run, choice, change: change.key })) {
      fill(choices, h("span", { class: `pill ${choice === "reject" ? "skipped" : "passed"}` }, t(choice === "reject" ? "Rejected" : "Accepted")));
    }
    reread();
  };
  fill(choices,
    button(t("Accept"), settle("accept"), { class: change.doubt ? "" : "main" }),
    change.rewords && button(t("Accept, and reword the flow"), settle("reword")),
    button(t("Reject"), settle("reject")));
  return h("article", { class: "card exhibit healed" },
    figure(within(`runs/${run}`, change.picture), common("Now"), change.element),
    h("div", { class: "stack" },
      h("h2", {}, change.places.join(", ")),
      change.heal ? sideBySide(change.heal) : h("p", { class: "capital" }, change.title),
      change.diff && h("pre", {}, change.diff.map((line) => [line.startsWith("+") ? h("ins", {}, line) : line, "\n"])),
      change.doubt && h("p", { class: "message" }, t("Look twice: {doubt}.", { doubt: change.doubt })),
      choices));
}

/** @param {string} run @param {Finding} finding @param {number} number @param {() => void} redraw */
function findingChoices(run, finding, number, redraw) {
  const confirm = async () => (await order("settle", { run, choice: "confirm", finding: number })) && redraw();
  const pinning = h("span", { "aria-live": "polite" });
  const pin = async () => {
    const pinned = await order("settle", { run, choice: "pin", finding: number });
    if (pinned) fill(pinning, t("Saved as"), " ", flowLink(pinned.flow));
  };
  return [
    finding.standing !== "confirmed" && button(t("Confirm it as a fault"), confirm),
    finding.flow && fill(pinning, button(t("Pin as a regression flow"), pin)),
  ];
}
