// @ts-check
// An exploration's outcome: its figures, its coverage curve, and its findings by risk.
import { h } from "ui/dom.js";
import { findingCard } from "ui/finding.js";
import { addressOf } from "ui/picture.js";
import { joined } from "ui/words.js";
import { coverageCurve } from "viewer/coverage.js";
import { run } from "viewer/run.js";
import { footer, summary } from "viewer/summary.js";
import { t } from "viewer/words.js";

/** @import { Finding } from "ui/finding.js" */
/** @import { Exploration } from "viewer/run.js" */

/** @type {import("viewer/main.js").Tab} */
export const findings = {
  id: "findings",
  title: () => t("Findings"),
  present: Boolean(run.exploration),
  count: run.exploration?.findings.length,
  draw: () => h("main", { class: "sheet stack" }, run.exploration && outcome(run.exploration), footer()),
};

/** @param {Exploration} x */
function outcome(x) {
  const sum = (/** @type {"tried" | "controls"} */ key) => x.screens.reduce((total, screen) => total + screen[key], 0);
  /** @param {string | number} value @param {string} name */
  const figure = (value, name) => h("div", {}, h("strong", {}, value), h("small", {}, name));
  return [
    summary(headline(x),
      h("p", {}, x.why, " ", h("span", { class: "faint" }, joined(x.app, x.platform, x.goal, `--seed ${x.seed}`))),
      x.notes?.map((note) => h("p", { class: "note" }, note))),
    h("section", { class: "card coverage" },
      h("div", { class: "figures" },
        figure(x.screens.length, t("Screens")), figure(x.actions, t("Actions")),
        figure(`${sum("tried")} / ${sum("controls")}`, t("Controls tried")), figure(x.held_back.length, t("Held back"))),
      coverageCurve(x.coverage)),
    ...x.findings.map((finding) => findingCard(finding, x.screens, ".", links(finding))),
  ];
}

/** @param {Exploration} x */
function headline(x) {
  const n = x.findings.filter((finding) => finding.standing === "confirmed").length;
  if (n > 0) return t("{n} fault was confirmed|{n} faults were confirmed", { n });
  return t(run.verdict === "passed" ? "No fault was confirmed" : "The exploration did not finish");
}

/** @param {Finding} finding */
function links(finding) {
  return [
    Boolean(finding.case) && h("a", { class: "button", href: `#case-${finding.case}` }, t("Watch it happen")),
    finding.flow && h("a", { href: addressOf(finding.flow) }, finding.flow),
  ];
}
