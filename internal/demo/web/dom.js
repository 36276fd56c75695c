// @ts-check
// Builds elements. Text is only ever added as text.
import { boot } from './api.js';

/**
 * Makes an element from "tag.class.class", attributes, "on…" listeners and children.
 * Attributes and children that are false, null or undefined are left out.
 * @param {string} selector @param {Attributes} attributes @param {Child[]} children
 */
export function h(selector, attributes = {}, ...children) {
  const [tag, ...classes] = selector.split('.');
  const element = document.createElement(tag);
  if (classes.length) element.className = classes.join(' ');
  for (const [name, value] of Object.entries(attributes)) {
    if (!present(value)) continue;
    if (name.startsWith('on')) element.addEventListener(name.slice(2), /** @type {EventListener} */ (value));
    else element.setAttribute(name, value === true ? '' : String(value));
  }
  return fill(element, ...children);
}

/** Replaces an element's children. @param {HTMLElement} element @param {Child[]} children */
export function fill(element, ...children) {
  const leaves = /** @type {unknown[]} */ (children).flat(Infinity).filter(present);
  element.replaceChildren(...leaves.map((leaf) => (leaf instanceof Node ? leaf : String(leaf))));
  return element;
}

/** @param {unknown} value */
const present = (value) => value !== false && value !== null && value !== undefined;

/** An element's id in this build: the redesign turns "add-to-cart" into "uiAddToCart". @param {Id} name */
export function idOf(name) {
  if (!name || !boot.redesign) return name;
  return `ui-${name}`.replace(/-(.)/g, (_, first) => first.toUpperCase());
}

/** Puts the redesign's extra wrappers round some content. @param {Child[]} content */
export const wrapped = (...content) =>
  boot.redesign ? h('div.shell', {}, h('div.shell-inner', {}, content)) : content;
