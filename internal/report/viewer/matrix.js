// @ts-check
// The cases that ran on several devices: a row for each case, a column for each device.
import { h } from "ui/dom.js";
import { sign } from "ui/trace.js";
import { duration } from "ui/words.js";
import { caseNumbered, run } from "viewer/run.js";
import { footer, inQuarantine, summary } from "viewer/summary.js";
import { t } from "viewer/words.js";

/** @import { Case, MatrixRow } from "viewer/run.js" */

const { devices, rows } = run.matrix ?? { devices: [], rows: [] };
const passed = rows.filter((row) => row.passed);
const apart = rows.filter((row) => row.cells.some((number) => caseNumbered(number)?.quarantined));
const others = rows.filter((row) => !row.passed && !apart.includes(row));

/** @type {import("viewer/main.js").Tab} */
export const matrix = {
  id: "devices",
  title: () => t("Devices"),
  present: rows.length > 0,
  count: devices.length,
  draw: () => h("main", { class: "sheet stack" },
    summary(t("{passed} of {n} case passed on every device|{passed} of {n} cases passed on every device",
      { passed: passed.length, n: rows.length - apart.length })),
    h("div", { class: "card matrix", role: "region", "aria-label": t("Devices"), tabindex: 0 },
      h("table", {},
        h("thead", {}, h("tr", {}, h("th", { scope: "col" }, t("Cases")), devices.map((device) => h("th", { scope: "col" }, device || t("No device"))))),
        h("tbody", {}, [...others, ...passed, ...apart].map(tableRow)))),
    footer()),
};

/** @param {MatrixRow} row */
function tableRow({ cells }) {
  const cases = cells.map(caseNumbered);
  const named = cases.find(Boolean);
  return h("tr", { class: named?.quarantined && "quarantine" }, h("th", { scope: "row" }, named?.name, " ", named && inQuarantine(named)), cases.map(cell));
}

/** @param {Case | undefined} c */
function cell(c) {
  if (!c) return h("td", { class: "faint" }, t("not run"));
  return h("td", {}, h("a", { class: "plain", href: `#case-${c.number}` }, sign(c.verdict), h("span", { class: "time" }, duration(c.ms))));
}
