// @ts-check
// How many screens were known after each action. A curve that is flat at its end has little left to find.
import { h, svg } from "ui/dom.js";
import { t } from "viewer/words.js";

/** @param {import("viewer/run.js").Progress[]} points */
export function coverageCurve(points) {
  const last = points.at(-1);
  if (!last) return null;
  const x = (/** @type {number} */ actions) => (100 * actions) / Math.max(last.actions, 1);
  const y = (/** @type {number} */ screens) => 100 - (100 * screens) / Math.max(last.screens, 1);
  const line = "M0 100" + points.map((point) => `H${x(point.actions)}V${y(point.screens)}`).join("") + "H100";
  const title = t("Screens found, by actions taken");
  return h("div", { class: "curve" },
    h("small", { class: "title" }, title),
    h("div", { class: "axis upright" }, h("small", {}, last.screens), h("small", {}, 0)),
    svg("svg", { viewBox: "0 0 100 100", preserveAspectRatio: "none", role: "img", "aria-label": title },
      svg("path", { class: "area", d: `${line}V100z` }), svg("path", { class: "line", d: line })),
    h("div", { class: "axis level" }, h("small", {}, 0), h("small", {}, last.actions)));
}
