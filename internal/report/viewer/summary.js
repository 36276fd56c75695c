// @ts-check
// The heading of a run: its verdict and its facts.
import { h } from "ui/dom.js";
import { said } from "ui/said.js";
import { sign } from "ui/trace.js";
import { duration, joined } from "ui/words.js";
import { run } from "viewer/run.js";
import { t } from "viewer/words.js";

/** @import { Child } from "ui/dom.js" */

/** @param {string} headline @param {Child[]} more */
export function summary(headline, ...more) {
  const started = new Date(run.started).toLocaleString(document.documentElement.lang, { dateStyle: "medium", timeStyle: "short" });
  const facts = joined(started, run.ms > 0 && duration(run.ms), t("{n} model call|{n} model calls", { n: run.model_calls }), run.strict && "--strict",
    run.shard && t("shard {index} of {count}", { index: run.shard.index, count: run.shard.count }));
  return h("header", { class: `summary stack ${run.verdict}` },
    h("div", { class: "headline" }, sign(run.verdict), h("div", {}, h("h1", {}, headline), h("p", { class: "faint" }, facts))),
    run.message && h("p", { class: "message" }, said(run.message)),
    ...more);
}

/** @param {import("viewer/run.js").Case} c */
export const inQuarantine = (c) => c.quarantined && h("span", { class: "pill outline" }, t("in quarantine"));

export const footer = () => h("footer", { class: "faint" }, joined(`Artemis ${run.tool}`, run.id));
