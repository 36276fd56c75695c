// @ts-check
// Words and money in the shopper's language.
import { boot, shopper } from './api.js';
import en from './strings/en.js';
import zh from './strings/zh.js';

/** @typedef {Exclude<keyof typeof en, 'redesign'>} Key */

/** @type {Record<Language, typeof en>} so Chinese has every string that English has */
const tables = { en, zh };

/** Each language under its own name. */
export const languages = { en: 'English', zh: '中文' };

/** The string for a key, with its "{}" filled in. @param {string} key @param {string | number} [value] */
export function t(key, value) {
  const table = tables[shopper.language];
  /** @type {Record<string, string | undefined>} */
  const relabelled = table.redesign;
  const text = (boot.redesign && relabelled[key]) || table[/** @type {Key} */ (key)];
  return text.replace('{}', () => String(value));
}

/** @param {number} cents */
export const money = (cents) => t('money', (cents / 100).toFixed(2));

/** @param {Product} product */
export const nameOf = (product) => product[shopper.language];
