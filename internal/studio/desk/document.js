// @ts-check
// The flow in the editor.
import { pageData } from "ui/dom.js";
import { askFor } from "desk/parts.js";
import { call, order, refresh } from "desk/server.js";
import { t } from "desk/words.js";

/** @typedef {{name: string, file: string, text: string, revision: string}} Document */

export const editing = {
  /** @type {string[]} the project's flows */
  names: [],
  /** @type {Document | undefined} */
  flow: undefined,
  /** the text on disk */
  saved: "",
  /** @type {number[]} */
  breakpoints: [],
  /** @type {{line: number, message: string}[]} */
  problems: [],
  /** @type {string[]} the variables that a run would lack */
  unset: [],
  /** @type {string | undefined} the text that the lines of the shown steps belong to */
  ran: undefined,
  recording: true,
};

const hasEdits = () => editing.flow !== undefined && editing.flow.text !== editing.saved;
const mayLeave = () => !hasEdits() || confirm(t("The flow has edits that are not saved. Lose them?"));
addEventListener("beforeunload", (event) => hasEdits() && event.preventDefault());

export async function listFlows() {
  editing.names = (await call("flows")) ?? [];
  refresh();
}

/** @param {Document | undefined} flow */
function take(flow) {
  if (!flow) return refresh();
  Object.assign(editing, { flow, saved: flow.text, breakpoints: [], problems: [], unset: [], ran: undefined });
  sessionStorage.setItem("flow", flow.name);
  refresh();
  check();
}

/** @param {string} name */
export const openFlow = async (name) => take(mayLeave() ? await order("open", { name }) : undefined);

/** Shows what something else has written to the open flow, unless that would lose edits. */
export async function reread() {
  if (editing.flow?.revision && !hasEdits()) take(await call("open", editing.flow));
}

export async function newFlow() {
  const app = pageData.knowsApp ? [] : [{ label: t("App"), hint: t("A URL, a package or bundle id, or an .apk or .app file") }];
  const given = mayLeave() && (await askFor(t("New flow"), [{ label: t("What should it show?") }, ...app]));
  if (given) take(await order("create", { title: given[0], app: given[1] }));
}

export async function check() {
  const asked = editing.flow?.text;
  const found = editing.flow && (await call("check", editing.flow));
  if (found && asked === editing.flow?.text) Object.assign(editing, found);
  refresh();
}

let checking = 0;

/** Takes a new text. A breakpoint stays with its line. @param {string} text */
export function edit(text) {
  if (!editing.flow) return;
  const [was, is] = [editing.flow.text.split("\n"), text.split("\n")];
  const unchanged = was.findIndex((line, i) => line !== is[i]);
  const shift = is.length - was.length;
  const follows = (/** @type {number} */ line) => unchanged >= 0 && line > unchanged && was[line - 1] === is[line - 1 + shift];
  editing.breakpoints = editing.breakpoints.map((line) => (follows(line) ? line + shift : line)).filter((line) => line <= is.length);
  editing.flow.text = text;
  clearTimeout(checking);
  checking = setTimeout(check, 300);
  refresh();
}

/** @returns {Promise<boolean>} whether the file now has the editor's text */
export async function save() {
  const flow = editing.flow;
  if (!flow || (flow.revision && !hasEdits())) return Boolean(flow);
  const saved = await order("save", flow);
  if (!saved) return false;
  flow.revision = saved.revision;
  if (flow === editing.flow) editing.saved = saved.text;
  await listFlows();
  return true;
}

/** Has the open app do a step, and records it if it passes. @param {object} step */
export async function perform(step) {
  const flow = editing.flow;
  const done = await order("do", { flow, record: editing.recording, ...step });
  if (done?.text && flow === editing.flow) edit(done.text);
  return Boolean(done);
}
