// @ts-check
// The flow's text, with a gutter for breakpoints and for what became of each line.
import { h, reveal } from "ui/dom.js";
import { icon } from "ui/icons.js";
import { shownAs } from "ui/trace.js";
import { edit, editing } from "desk/document.js";
import { drawing } from "desk/parts.js";
import { call, refresh, state } from "desk/server.js";
import { t } from "desk/words.js";

/** @import { Verdict } from "ui/trace.js" */

/** @returns {import("desk/parts.js").Panel} */
export function editor() {
  const area = h("textarea", { spellcheck: "false", autocapitalize: "off", wrap: "off", "aria-label": t("The flow's text") });
  area.oninput = () => edit(area.value);
  const gutter = h("div", { class: "gutter" });
  const coloured = h("div", { class: "coloured", "aria-hidden": true });
  const element = h("div", { class: "editor" }, gutter, h("div", { class: "text" }, coloured, area));
  const [drawGutter, drawText] = [drawing(gutter), drawing(coloured)];

  function update() {
    const text = editing.flow?.text ?? "";
    const grew = area.value !== text && area.value !== "" && text.length > area.value.length;
    if (area.value !== text) area.value = text;
    area.readOnly = state.doing !== "";
    const lines = text.split("\n");
    const { verdicts, current } = progress();
    const faulty = editing.problems.map((problem) => problem.line);
    const focused = [...gutter.children].indexOf(/** @type {Element} */ (document.activeElement));
    if (drawGutter([lines.length, editing.breakpoints, [...verdicts], lines.map(isStep)], () => lines.map((line, i) => number(i + 1, isStep(line), verdicts.get(i + 1))))) {
      gutter.querySelectorAll("button")[focused]?.focus();
    }
    const drawn = drawText([text, current, faulty], () => lines.map((line, i) =>
      h("div", { class: i + 1 === current ? "current" : faulty.includes(i + 1) ? "faulty" : "" }, colour(line))));
    const shown = current ? coloured.children[current - 1] : grew && coloured.lastElementChild;
    if (drawn && shown) reveal(element, gutter.children[[...coloured.children].indexOf(shown)]);
  }
  return { element, update };
}

const isStep = (/** @type {string} */ line) => line.trimStart().startsWith("- ");

/** What the last run made of each line, for as long as the text is the one that it ran. */
function progress() {
  /** @type {Map<number, Verdict>} */
  const verdicts = new Map();
  if (editing.ran !== editing.flow?.text) return { verdicts, current: 0 };
  const isOwn = (/** @type {import("ui/trace.js").Step} */ step) => step.file === editing.flow?.file && step.phase !== "launch" && step.phase !== "closing";
  for (const step of (state.steps ?? []).filter(isOwn)) {
    if (step.verdict !== "passed" || !verdicts.has(step.line)) verdicts.set(step.line, shownAs(step));
  }
  const at = state.asking?.pause?.step ?? state.running;
  return { verdicts, current: at && isOwn(at) ? at.line : 0 };
}

/** @param {number} line @param {boolean} canBreak @param {Verdict} [verdict] */
function number(line, canBreak, verdict) {
  const set = editing.breakpoints.includes(line);
  const onclick = () => {
    editing.breakpoints = set ? editing.breakpoints.filter((other) => other !== line) : [...editing.breakpoints, line];
    if (state.doing === "running") call("hold", { name: editing.flow?.name, lines: editing.breakpoints });
    refresh();
  };
  const label = t("Pause at line {n}", { n: line });
  return h("button", { class: verdict, disabled: !canBreak && !set, "aria-pressed": set, "aria-label": label, title: label, onclick },
    h("span", {}, line), verdict && icon(verdict));
}

/** Colours a line's key, variables and comment. Nothing depends on its being right. @param {string} line */
function colour(line) {
  const unquoted = line.replace(/"[^"]*"/g, (quoted) => "_".repeat(quoted.length));
  const comment = line.slice(unquoted.match(/(?<!\S)#/)?.index ?? line.length);
  const [lead = "", start = "", key = ""] = line.match(/^(\s*(?:- )?)([A-Za-z]+:(?!\S))?/) ?? [];
  const rest = line.slice(lead.length, line.length - comment.length);
  return [
    start, h("b", {}, key),
    rest.split(/(\$\{\w+\})/).map((part, i) => (i % 2 ? h("var", {}, part) : part)),
    h("i", {}, comment),
  ];
}
