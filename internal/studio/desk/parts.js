// @ts-check
// Small things that several panels use.
import { fill, h } from "ui/dom.js";
import { icon } from "ui/icons.js";
import { t } from "desk/words.js";

/** @import { Child } from "ui/dom.js" */
/** A part of the page, which is made once and then kept up to date. @typedef {{element: HTMLElement, update: () => void}} Panel */

/**
 * Gives a function that redraws an element only when what it depends on has changed, so that
 * it keeps its focus and its scrolling meanwhile.
 * @param {Element} element @returns {(dependsOn: unknown, draw: () => Child) => boolean}
 */
export function drawing(element) {
  /** @type {string | undefined} */
  let drawn;
  return (dependsOn, draw) => {
    const key = JSON.stringify([dependsOn]);
    if (key === drawn) return false;
    drawn = key;
    fill(element, draw());
    return true;
  };
}

/** @param {string} label @param {() => unknown} onclick @param {import("ui/dom.js").Attributes} [attributes] @param {import("ui/icons.js").IconName} [drawn] */
export const button = (label, onclick, attributes = {}, drawn = undefined) =>
  h("button", { type: "button", onclick, ...attributes }, drawn && icon(drawn), label);

/** A form that is never sent anywhere. @param {string} classes @param {() => unknown} submit @param {Child[]} children */
export function form(classes, submit, ...children) {
  const onsubmit = (/** @type {Event} */ event) => {
    event.preventDefault();
    submit();
  };
  return h("form", { class: classes, onsubmit }, ...children);
}

/**
 * Asks for some texts, and gives null if the person would rather not.
 * @param {string} title @param {{label: string, secret?: boolean, hint?: string}[]} fields @returns {Promise<string[] | null>}
 */
export function askFor(title, fields) {
  return new Promise((resolve) => {
    const inputs = fields.map((field) => h("input", { type: field.secret ? "password" : "text", autocomplete: "off", spellcheck: "false" }));
    const dialog = h("dialog", { class: "card asking", "aria-label": title });
    fill(dialog, form("stack", () => dialog.close("given"),
      h("h2", {}, title),
      fields.map((field, i) => h("label", {}, field.label, inputs[i], field.hint && h("small", {}, field.hint))),
      h("div", { class: "row ends" }, button(t("Cancel"), () => dialog.close()), h("button", { class: "main" }, t("OK")))));
    dialog.onclose = () => {
      dialog.remove();
      resolve(dialog.returnValue ? inputs.map((input) => input.value) : null);
    };
    document.body.append(dialog);
    dialog.showModal();
  });
}
