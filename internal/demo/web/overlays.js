// @ts-check
// Toasts and dialogs.
import { button } from './controls.js';
import { fill, h, idOf, wrapped } from './dom.js';
import { t } from './text.js';

const toasts = /** @type {HTMLElement} */ (document.querySelector('.toasts'));

/** @param {string} key */
export function toast(key) {
  const message = h('p.toast', {}, t(key));
  fill(toasts, message);
  setTimeout(() => message.remove(), 1800);
}

/**
 * @typedef {object} Choice
 * @property {string} key of its label
 * @property {import('./controls.js').Look} [look]
 * @property {() => void} [action] runs once the dialog has closed
 */

/**
 * Shows a modal dialog whose strings are NAMETitle and NAMEText.
 * @param {string} name
 * @param {Choice[]} choices
 * @param {{role?: string, art?: Element, onanswer?: () => void}} [extras]
 */
export function dialog(name, choices, { role, art, onanswer } = {}) {
  /** @param {Action} [action] */
  const choose = (action) => {
    dismiss(element);
    onanswer?.();
    action?.();
  };
  const title = h('h2', { id: idOf('dialog-title') }, t(`${name}Title`));
  const buttons = choices.map(({ key, look = 'plain', action }) => button(look, `dialog-${key}`, t(key), () => choose(action)));
  const element = /** @type {HTMLDialogElement} */ (h('dialog', { role, 'aria-labelledby': title.id, oncancel: () => choose() },
    wrapped(art, title, h('p.muted', {}, t(`${name}Text`)), h('div.choices', {}, buttons))));
  document.body.append(element);
  element.showModal();
}

/** Asks before something that cannot be undone. @param {string} name @param {Action} action */
export const confirm = (name, action) =>
  dialog(name, [{ key: `${name}No` }, { key: `${name}Yes`, look: 'danger', action }], { role: 'alertdialog' });

/** @param {HTMLDialogElement} element */
function dismiss(element) {
  element.close();
  element.remove();
}

export const clearToast = () => fill(toasts);

export function clearOverlays() {
  clearToast();
  document.querySelectorAll('dialog').forEach(dismiss);
}
