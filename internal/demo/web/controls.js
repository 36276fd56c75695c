// Buttons, lists and form fields, in the markup of this build.
import { boot } from './api.js';
import { h, idOf } from './dom.js';
import { icon } from './icons.js';
import { t } from './text.js';

/** Runs an action. While one that returned a promise lasts, the control is busy and takes no tap. */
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

function pressable(classes, attributes, content, action) {
  const onclick = () => run(control, action);
  const onkeydown = (event) => (event.key === 'Enter' || event.key === ' ') && onclick();
  const control = boot.redesign
    ? h(`div.${classes}`, { role: 'button', tabindex: 0, ...attributes, onclick, onkeydown }, h('span.face', {}, content))
    : h(`button.${classes}`, { type: 'button', ...attributes, onclick }, content);
  return control;
}

/** @param {'primary'|'plain'|'danger'|'chip'|'quiet'} look */
export const button = (look, id, label, action, attributes) =>
  pressable(`button.${look}`, { id: idOf(id), ...attributes }, label, action);

export const iconButton = (name, id, label, action) =>
  pressable(`icon-button.icon-${name}`, { id: idOf(id), 'aria-label': label }, icon(name), action);

/** A link within the app; the router follows it. */
export const link = (classes, id, path, ...content) => h(`a.${classes}`, { id: idOf(id), href: path }, content);

/** A card of rows. */
export function list(rows, look = 'card') {
  return boot.redesign
    ? h(`div.list.${look}`, { role: 'list' }, rows.map((row) => h('div.item', { role: 'listitem' }, row)))
    : h(`ul.list.${look}`, {}, rows.map((row) => h('li.item', {}, row)));
}

export const row = (...content) => h('div.row', {}, content);

export const linkRow = (id, path, label, iconName) =>
  link('row', id, path, iconName && icon(iconName), h('span.grow', {}, label), icon('next'));

/** A row that pairs a name with its value. */
export const fact = (name, value, id) => row(h('span.grow.muted', {}, name), h('strong', { id: idOf(id) }, value));

/** A row with its caption beside a control, which must have an id. */
export const controlRow = (caption, control, aside) =>
  row(h('label.grow', { for: control.id }, caption), aside && h('span.muted', {}, aside), control);

export const radio = (name, value, attributes) =>
  h('input', { type: 'radio', id: idOf(`${name}-${value}`), name, value, ...attributes });

/** Where showProblems puts the message for a field. */
export const problemSlot = (name) => h('p.problem', { id: idOf(`${name}-problem`), role: 'alert', 'data-field': name });

/** A text field with its caption and a place for its problem. */
export function field(name, attributes = {}, tag = 'input') {
  const slot = problemSlot(name);
  const input = h(tag, { id: idOf(name), name, autocomplete: 'off', 'aria-describedby': slot.id, ...attributes });
  return h('div.field', {}, h('label', { for: input.id }, t(name)), input, slot);
}

function showProblems(element, problems = {}) {
  for (const slot of element.querySelectorAll('.problem')) {
    const key = problems[slot.dataset.field];
    slot.textContent = key ? t(key) : '';
    slot.parentElement.classList.toggle('invalid', Boolean(key));
  }
  element.querySelector('.invalid')?.scrollIntoView({ block: 'nearest' });
}

/**
 * A form and its submit button, which may be placed anywhere.
 * @param {(values: Record<string, string>) => Promise<import('./api.js').Answer>} send
 */
export function form(id, label, send, ...fields) {
  const element = h('form.stack', { id: idOf(`${id}-form`), novalidate: true }, fields);
  const submit = h('button.button.primary', { id: idOf(id), form: idOf(`${id}-form`) }, label);
  element.addEventListener('submit', (event) => {
    event.preventDefault();
    run(submit, async () => {
      const answer = await send(Object.fromEntries(new FormData(element)));
      showProblems(element, answer.problems);
    });
  });
  return { element, submit };
}
