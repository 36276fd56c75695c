// @ts-check
// Products and the rows of carts and orders, as several screens show them.
import { link, list, row } from './controls.js';
import { h } from './dom.js';
import { icon, tile } from './icons.js';
import { money, nameOf, t } from './text.js';

/** @param {Child[]} content */
export const lines = (...content) => h('div.lines.grow', {}, content);

/** @param {number} cents */
export const price = (cents) => h('p.price', {}, money(cents));

/** @param {string} classes @param {Product} product @param {Child[]} more */
const productLink = (classes, product, ...more) =>
  link(classes, null, `/product/${product.id}`, tile(product), lines(h('p.name', {}, nameOf(product)), price(product.price)), more);

/** @param {Product[]} products */
export const productList = (products) => list(products.map((product) => productLink('row', product, icon('next'))));

/** @param {Product[]} products */
export const productGrid = (products) => list(products.map((product) => productLink('card.poster', product)), 'grid');

/** @param {Item} item @param {Child} [action] */
export function itemRow(item, action) {
  const details = [item.size && t('sizeIs', item.size), t('quantityIs', item.quantity)].filter(Boolean).join(' · ');
  return row(tile(item), lines(h('p.name', {}, nameOf(item)), h('p.muted.small', {}, details), price(item.price * item.quantity)), action);
}

/** @param {Item[]} items */
export const totalOf = (items) => items.reduce((sum, item) => sum + item.price * item.quantity, 0);
