// @ts-check
// What is happening: the steps so far, a paused run's choices, and how the last run ended.
import { h } from "ui/dom.js";
import { said } from "ui/said.js";
import { isRed, placeOf, shownAs, sign } from "ui/trace.js";
import { duration, t as common } from "ui/words.js";
import { editing } from "desk/document.js";
import { button, drawing } from "desk/parts.js";
import { answer, call, state } from "desk/server.js";
import { t } from "desk/words.js";

/** @import { Step } from "ui/trace.js" */
/** @import { Pause, Result } from "desk/server.js" */

/** @returns {import("desk/parts.js").Panel} */
export function activityPanel() {
  const status = h("div", { class: "status", "aria-live": "polite" });
  const log = h("div", { class: "log" });
  const [drawStatus, drawLog] = [drawing(status), drawing(log)];

  function update() {
    const { asking, doing, result, running, steps } = state;
    const shown = doing === "acting" ? "" : doing;
    const drawn = drawStatus([asking?.id, shown, result], () => {
      if (asking?.pause) return paused(asking.pause);
      return shown ? underWay(shown) : result ? ended(result) : h("h2", {}, t("Steps"));
    });
    const usual = drawn && status.querySelector(".choices button");
    if (usual instanceof HTMLElement && document.activeElement === document.body) usual.focus();
    const rows = () => [
      !steps && !running && h("p", { class: "faint" }, t("Steps show here as they run.")),
      steps?.map(row),
      running && !asking && h("div", { class: "entry" }, h("span", { class: "spinner" }), h("code", {}, running.text)),
    ];
    if (drawLog([steps, running, asking?.id], rows)) log.scrollTop = log.scrollHeight;
  }
  return { element: h("section", { class: "card activity" }, status, log), update };
}

const stopButton = () => button(t("Stop"), () => call("stop"), {}, "stop");

/** @param {"launching" | "running" | "writing"} doing */
function underWay(doing) {
  const pause = () => call("hold", { name: editing.flow?.name, lines: editing.breakpoints, next: true });
  return h("div", { class: "row" }, h("h2", { class: "grow capital" }, t(doing)), doing === "running" && button(t("Pause"), pause, {}, "pause"), stopButton());
}

/** @param {Pause} pause */
function paused({ step, failed, points }) {
  return h("div", { class: `stack ${failed ? "failed" : ""}` },
    h("div", { class: "row" }, h("h2", { class: "grow" }, t(failed ? "This step has failed" : "Paused before this step")), stopButton()),
    h("p", {}, h("code", { class: "strong" }, step.text), h("br"), h("small", {}, placeOf(step))),
    step.reason && h("p", { class: "reason" }, t("Reason: {reason}", { reason: step.reason })),
    failed && h("p", { class: "message" }, said(step.message)),
    h("div", { class: "row choices" },
      failed
        ? [button(t("Let it fail"), () => answer("continue"), { class: "main" }), button(t("Run it again"), () => answer("again")), button(t("Go on regardless"), () => answer("skip"))]
        : [button(t("Next step"), () => answer("step"), { class: "main" }, "step"), button(t("Continue"), () => answer("continue"), {}, "play"), button(t("Skip"), () => answer("skip"))]),
    h("p", { class: "faint" }, points && t("Or click the right element on the screen. "), t("A run that you alter does not pass: it is left for review.")));
}

/** @param {Result} result */
function ended({ verdict, message, run, changes }) {
  return h("div", { class: `stack result ${verdict}` },
    h("div", { class: "row" }, sign(verdict), h("h2", { class: "grow capital" }, common(verdict)),
      h("a", { href: `runs/${encodeURIComponent(run)}/`, target: "_blank" }, t("Open the report"))),
    message && h("p", { class: "message" }, said(message)),
    changes > 0 && h("p", {}, h("a", { class: "button", href: "#review" }, t("Review {n} change|Review {n} changes", { n: changes }))));
}

/** @param {Step} step */
function row(step) {
  const explained = isRed(step.verdict) || step.verdict === "healed";
  return h("div", { class: `entry ${shownAs(step)}` },
    sign(shownAs(step)),
    h("div", { class: "grow" },
      h("code", {}, step.text),
      step.reason && h("p", { class: "reason" }, step.reason),
      explained && h("p", { class: "said" }, said(step.message)),
      explained && step.details && h("details", {}, h("summary", {}, t("More")), h("p", { class: "details" }, said(step.details.join("\n")))),
      step.notes?.map((note) => h("p", { class: "note" }, note))),
    step.verdict !== "skipped" && h("span", { class: "time" }, duration(step.ms)));
}
