// @ts-check
// Every heal of the run, each changed control once.
import { h } from "ui/dom.js";
import { sideBySide } from "ui/heal.js";
import { figure } from "ui/picture.js";
import { placeOf } from "ui/trace.js";
import { t as common } from "ui/words.js";
import { run } from "viewer/run.js";
import { t } from "viewer/words.js";

/** @import { Step } from "ui/trace.js" */

const healed = run.cases.flatMap((c) => c.steps.filter((step) => step.verdict === "healed" && step.heal).map((step) => ({ platform: c.platform, step })));

/** @type {Map<string, Step[]>} */
const changes = new Map();
for (const { platform, step } of healed) {
  const key = JSON.stringify([platform, step.heal?.from, step.heal?.to]);
  changes.set(key, [...(changes.get(key) ?? []), step]);
}

/** @type {import("viewer/main.js").Tab} */
export const heals = {
  id: "heals",
  title: () => t("Heals"),
  present: changes.size > 0,
  count: changes.size,
  draw: () => h("main", { class: "sheet stack" },
    h("h1", {}, t("{n} control has changed|{n} controls have changed", { n: changes.size })),
    h("p", { class: "faint" }, t("A heal reaches the lock only when you accept it:"), " ", h("code", {}, "artemis accept")),
    [...changes.values()].map(change)),
};

/** @param {Step[]} steps */
function change(steps) {
  const [first] = steps;
  const places = new Map(steps.toReversed().map((step) => [placeOf(step), step]));
  return h("article", { class: "card exhibit healed" },
    figure(first.before ?? first.after, common("Now"), first.element),
    h("div", { class: "stack" },
      h("h2", {}, h("code", { class: "strong" }, first.text)),
      first.heal && sideBySide(first.heal),
      h("p", { class: "row" }, [...places].reverse().map(([place, step]) => h("a", { href: `#step-${step.number}` }, place)))));
}
