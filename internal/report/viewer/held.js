// @ts-check
// The controls that an exploration left alone, and why.
import { h } from "ui/dom.js";
import { figure } from "ui/picture.js";
import { run, screenName } from "viewer/run.js";
import { t } from "viewer/words.js";

/** An app's words as one argument of a shell command. @param {string} text */
const quoted = (text) => `'${text.replaceAll("'", `'\\''`)}'`;

const controls = run.exploration?.held_back ?? [];

/** @type {import("viewer/main.js").Tab} */
export const heldBack = {
  id: "held",
  title: () => t("Held back"),
  present: controls.length > 0,
  count: controls.length,
  draw: () => h("main", { class: "sheet stack" },
    h("h1", {}, t("{n} control was left alone|{n} controls were left alone", { n: controls.length })),
    h("p", { class: "faint" }, t("What lies behind them has not been explored.")),
    h("div", { class: "gallery" }, controls.map((held) => h("article", { class: "card stack" },
      figure(held.picture, screenName(held.screen), held.element),
      h("code", { class: "strong" }, held.control),
      h("p", { class: "faint" }, held.why),
      held.allow && h("pre", {}, `--allow ${quoted(held.allow)}`))))),
};
