// @ts-check
// Before a run: from a sentence to flows, with the plan to confirm and the doubtful steps marked.
import { fill, h } from "ui/dom.js";
import { pill } from "ui/trace.js";
import { button, drawing, form } from "desk/parts.js";
import { flowLink } from "desk/review.js";
import { answer, order, state } from "desk/server.js";
import { t } from "desk/words.js";

/** @import { Mark, Question, Written } from "desk/server.js" */

/** Below this confidence a step is marked as doubtful. */
const doubtful = 0.7;

let sentence = "";

/** @returns {import("desk/parts.js").Panel} */
export function writePanel() {
  const label = t("Say what to do, and what should then be seen");
  const area = h("textarea", { id: "sentence", rows: 3, "aria-label": label, placeholder: t('Sign in as qa01 with ${PASSWORD} and check that "Welcome back" is shown') });
  area.value = sentence;
  area.oninput = () => (sentence = area.value);
  const start = h("button", { class: "main" }, t("Work it out"));
  const outcome = h("div", { class: "stack", "aria-live": "polite" });
  const draw = drawing(outcome);
  const element = h("section", { class: "card write stack" },
    form("stack", () => order("write", { sentence }), h("h2", {}, label), area,
      h("div", { class: "row" }, h("small", { class: "grow" }, t("It is tried on the app, and saved only if it then replays with no model.")), start)),
    outcome);

  function update() {
    const { asking, result } = state;
    start.disabled = state.doing !== "";
    draw([asking?.id, result], () => [
      asking?.plan && plan(asking.plan),
      asking?.fact && fact(asking.fact),
      result?.written?.map((written) => writtenCase(result.run, written)),
    ]);
  }
  return { element, update };
}

/** @param {NonNullable<Question["plan"]>} asked */
function plan({ question, items }) {
  const fields = items.map((item) => item.kind && h("textarea", { rows: 2, "aria-label": item.name }, item.text));
  const confirm = () => {
    const edited = items.map((item, i) => ({ ...item, text: fields[i]?.value ?? item.text }));
    return fields.some((field) => field && field.value !== field.defaultValue) ? answer("edit", { items: edited }) : answer("yes");
  };
  return h("div", { class: "question stack" },
    h("h2", {}, fields.some(Boolean) ? t("A model made this plan. Confirm or edit it.") : question),
    items.map((item, i) => (item.kind
      ? h("div", { class: "stack planned" },
        h("div", { class: "row" }, h("strong", {}, item.name), h("span", { class: "pill outline" }, t(`${item.kind} path`)), h("span", { class: "pill healed" }, t("inferred"))),
        fields[i])
      : h("p", {}, item.text))),
    h("div", { class: "row" }, button(t("Confirm"), confirm, { class: "main" }), button(t("Decline"), () => answer("no"))));
}

/** @param {NonNullable<Question["fact"]>} asked */
function fact({ question, secret }) {
  const input = h("input", { class: "grow", type: secret ? "password" : "text", autocomplete: "off", "aria-label": question });
  return form("question stack", () => answer("yes", { text: input.value }),
    h("h2", {}, question),
    h("div", { class: "row" }, input, h("button", { class: "main" }, t("OK")), button(t("Decline"), () => answer("no"))));
}

/** @param {string} run @param {Written} written */
function writtenCase(run, written) {
  const ending = h("div", { class: "row" });
  const saved = (/** @type {string} */ name) => fill(ending, t("Saved as"), flowLink(name));
  const keep = async () => {
    const kept = await order("settle", { run, choice: "keep", draft: written.draft });
    if (kept) saved(kept.flow);
  };
  if (written.path) saved(written.path);
  else if (written.draft) fill(ending, button(t("Confirm these steps, and save"), keep, { class: "main" }));
  return h("article", { class: `written stack ${written.verdict}` },
    h("div", { class: "row" }, h("h2", {}, written.name), pill(written.verdict)),
    written.message && h("p", { class: "message" }, written.message),
    h("ol", { class: "marks" }, written.steps.map(mark)),
    ending);
}

/** @param {Mark} one */
function mark({ step, basis, confidence, reason }) {
  const standing = confidence < doubtful ? "doubtful" : basis;
  return h("li", { class: { stated: "skipped", inferred: "healed", doubtful: "failed" }[standing] },
    h("span", { class: "grow" }, h("code", {}, step), reason && standing !== "stated" && h("span", { class: "reason" }, reason)),
    h("span", { class: "pill" }, `${t(standing)} ${Math.round(100 * confidence)}%`));
}
