// @ts-check
// Buttons, lists and form fields, in the markup of this build.
import { boot } from './api.js';
import { h, idOf } from './dom.js';
import { icon } from './icons.js';
import { t } from './text.js';

/** @typedef {'primary' | 'plain' | 'danger' | 'chip' | 'quiet'} Look */

/**
 * Runs an action. While one that returned a promise lasts, the control is busy and takes no tap.
 * @param {HTMLElement} control @param {Action} action
 */
function run(control, action) {
  if (control.ariaDisabled === 'true') return;
  const pending = action();
  if (!(pending instanceof Promise)) return;
  const spinner = h('span.spinner', { role: 'progressbar', 'aria-label': t('loading') });
  control.ariaDisabled = 'true';
  control.append(spinner);
  pending.finally(() => {
    control.ariaDisabled = null;
    spinner.remove();
  });
}

/** @param {string} classes @param {Attributes} attributes @param {Child} content @param {Action} action */
function pressable(classes, attributes, content, action) {
  const onclick = () => run(control, action);
  const onkeydown = (/** @type {KeyboardEvent} */ event) => (event.key === 'Enter' || event.key === ' ') && onclick();
  /** @type {HTMLElement} */
  const control = boot.redesign
    ? h(`div.${classes}`, { role: 'button', tabindex: 0, ...attributes, onclick, onkeydown }, h('span.face', {}, content))
    : h(`button.${classes}`, { type: 'button', ...attributes, onclick }, content);
  return control;
}

/**
 * @param {Look} look
 * @param {Id} id @param {string} label @param {Action} action @param {Attributes} [attributes]
 */
export const button = (look, id, label, action, attributes) =>
  pressable(`button.${look}`, { id: idOf(id), ...attributes }, label, action);

/** @param {string} name @param {Id} id @param {string | null} label @param {Action} action */
export const iconButton = (name, id, label, action) =>
  pressable(`icon-button.icon-${name}`, { id: idOf(id), 'aria-label': label }, icon(name), action);

/**
 * A link within the app; the router follows it.
 * @param {string} classes @param {Id} id @param {string} path @param {Child[]} content
 */
export const link = (classes, id, path, ...content) => h(`a.${classes}`, { id: idOf(id), href: path }, content);

/** A card of rows. @param {Child[]} rows */
export function list(rows, look = 'card') {
  return boot.redesign
    ? h(`div.list.${look}`, { role: 'list' }, rows.map((row) => h('div.item', { role: 'listitem' }, row)))
    : h(`ul.list.${look}`, {}, rows.map((row) => h('li.item', {}, row)));
}

/** @param {Child[]} content */
export const row = (...content) => h('div.row', {}, content);

/** @param {Id} id @param {string} path @param {string} label @param {string} [iconName] */
export const linkRow = (id, path, label, iconName) =>
  link('row', id, path, iconName && icon(iconName), h('span.grow', {}, label), icon('next'));

/** A row that pairs a name with its value. @param {string} name @param {string} value @param {Id} [id] */
export const fact = (name, value, id) => row(h('span.grow.muted', {}, name), h('strong', { id: idOf(id) }, value));

/**
 * A row with its caption beside a control, which must have an id.
 * @param {string} caption @param {HTMLElement} control @param {string} [aside]
 */
export const controlRow = (caption, control, aside) =>
  row(h('label.grow', { for: control.id }, caption), aside && h('span.muted', {}, aside), control);

/** @param {string} name @param {string} value @param {Attributes} attributes */
export const radio = (name, value, attributes) =>
  h('input', { type: 'radio', id: idOf(`${name}-${value}`), name, value, ...attributes });

/** Where showProblems puts the message for a field. @param {string} name */
export const problemSlot = (name) => h('p.problem', { id: idOf(`${name}-problem`), role: 'alert', 'data-field': name });

/** A text field with its caption and a place for its problem. @param {string} name @param {Attributes} [attributes] */
export function field(name, attributes = {}, tag = 'input') {
  const slot = problemSlot(name);
  const input = h(tag, { id: idOf(name), name, autocomplete: 'off', 'aria-describedby': slot.id, ...attributes });
  return h('div.field', {}, h('label', { for: input.id }, t(name)), input, slot);
}

/** @param {HTMLElement} element @param {Answer['problems']} problems */
function showProblems(element, problems = {}) {
  for (const slot of element.querySelectorAll('.problem')) {
    const key = problems[slot.getAttribute('data-field') ?? ''];
    slot.textContent = key ? t(key) : '';
    slot.parentElement?.classList.toggle('invalid', Boolean(key));
  }
  element.querySelector('.invalid')?.scrollIntoView({ block: 'nearest' });
}

/**
 * A form and its submit button, which may be placed anywhere.
 * @param {string} id @param {string} label
 * @param {(values: Record<string, string>) => Promise<Answer>} send
 * @param {Child[]} fields
 */
export function form(id, label, send, ...fields) {
  const element = /** @type {HTMLFormElement} */ (h('form.stack', { id: idOf(`${id}-form`), novalidate: true }, fields));
  const submit = h('button.button.primary', { id: idOf(id), form: idOf(`${id}-form`) }, label);
  element.addEventListener('submit', (event) => {
    event.preventDefault();
    run(submit, async () => {
      const answer = await send(/** @type {Record<string, string>} */ (Object.fromEntries(new FormData(element))));
      showProblems(element, answer.problems);
    });
  });
  return { element, submit };
}
