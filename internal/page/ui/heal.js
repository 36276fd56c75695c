// @ts-check
// A heal: the element that was recorded beside the one that was taken.
import { h } from "ui/dom.js";
import { icon } from "ui/icons.js";
import { t } from "ui/words.js";

/** @import { Heal } from "ui/trace.js" */

/** The text, with the words that the other lacks marked. @param {string} text @param {string} other @param {"del" | "ins"} tag */
function marked(text, other, tag) {
  const words = (/** @type {string} */ whole) => whole.match(/\p{sc=Han}|[\p{L}\p{N}]+|[^]/gu) ?? [];
  const shared = new Set(words(other));
  return words(text).map((word) => (shared.has(word) ? word : h(tag, {}, word)));
}

/** @param {Heal} heal */
export function sideBySide(heal) {
  const percent = Math.round(100 * heal.confidence);
  return h("div", { class: "heal" },
    h("div", { class: "sides" },
      h("div", {}, h("small", {}, t("Recorded")), h("code", {}, marked(heal.from, heal.to, "del"))),
      icon("arrow"),
      h("div", {}, h("small", {}, t("Now")), h("code", {}, marked(heal.to, heal.from, "ins")))),
    h("p", {}, heal.why),
    h("p", { class: "confidence faint healed" },
      h("span", { class: "meter" }, h("span", { style: `width:${percent}%` })),
      t("{band}, confidence {percent}%", { band: t(heal.band), percent })));
}
