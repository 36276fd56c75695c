// @ts-check
// The flow's panel: choosing, saving and running it, and trying one step.
import { h } from "ui/dom.js";
import { check, editing, newFlow, openFlow, perform, save } from "desk/document.js";
import { editor } from "desk/editor.js";
import { askFor, button, drawing, form } from "desk/parts.js";
import { order, state } from "desk/server.js";
import { t } from "desk/words.js";

/** @returns {import("desk/parts.js").Panel} */
export function flowPanel() {
  const choice = h("select", { class: "grow", "aria-label": t("Flow") });
  choice.onchange = () => openFlow(choice.value);
  const create = button(t("New"), newFlow);
  const saving = button(t("Save"), save, { title: "Ctrl+S" });
  const starts = [
    button(t("Step"), () => run(true), {}, "step"),
    button(t("Run"), () => run(false), { class: "main" }, "play"),
  ];
  const text = editor();
  const problems = h("div", { class: "problems", "aria-live": "polite" });
  const typed = h("input", { class: "grow", id: "typed", autocomplete: "off", "aria-label": t("A step or a sentence"), placeholder: t("A step or a sentence, such as: Tap Sign in") });
  const trying = h("button", {}, t("Try"));
  const tryIt = async () => {
    if (typed.value.trim() && (await perform({ typed: typed.value }))) typed.select();
  };
  const body = [text.element, problems, form("row tools", tryIt, typed, trying)];
  const welcome = h("div", { class: "welcome" },
    h("h2", {}, t("Record a flow by using the app")),
    h("p", { class: "faint" }, t("Name it, launch the app, and click. Each step that passes is written down here.")),
    button(t("New flow"), newFlow, { class: "main" }));
  const element = h("section", { class: "card flow" }, h("div", { class: "row tools" }, choice, create, saving, starts), welcome, body);
  const [drawChoice, drawProblems] = [drawing(choice), drawing(problems)];

  function update() {
    const { flow } = editing;
    const names = [...new Set([...editing.names, ...(flow ? [flow.name] : [])])].sort();
    drawChoice(names, () => names.map((name) => h("option", { value: name }, name)));
    choice.value = flow?.name ?? "";
    choice.style.visibility = names.length > 0 ? "" : "hidden";
    choice.disabled = create.disabled = state.doing !== "";
    saving.disabled = !flow || (flow.revision !== "" && flow.text === editing.saved);
    for (const start of starts) start.disabled = !flow || state.doing !== "";
    trying.disabled = !state.live || state.doing !== "";
    typed.disabled = !state.live;
    welcome.hidden = Boolean(flow);
    for (const part of body) part.hidden = !flow;
    text.update();
    drawProblems([editing.problems, editing.unset], () => [
      editing.problems.map(({ line, message }) => h("p", { class: "message failed" }, line > 0 && `${t("Line {n}", { n: line })}: `, message)),
      editing.unset.map((name) => h("p", { class: "message healed row" },
        h("span", { class: "grow" }, t("{name} has no value yet.", { name: `\${${name}}` })), button(t("Give it"), () => give(name)))),
    ]);
  }
  return { element, update };
}

/** @param {boolean} next whether to pause before the first step */
async function run(next) {
  if (!(await save())) return;
  editing.ran = editing.saved;
  order("run", { name: editing.flow?.name, lines: editing.breakpoints, next });
}

/** @param {string} name */
async function give(name) {
  const given = await askFor(`\${${name}}`, [{ label: t("Value"), secret: true, hint: t("It is kept until the studio stops, and written nowhere.") }]);
  if (given && (await order("give", { name, value: given[0] }))) check();
}
