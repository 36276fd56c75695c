// Words and money in the shopper's language.
import { boot, shopper } from './api.js';
import en from './strings/en.js';
import zh from './strings/zh.js';

const tables = { en, zh };

/** Each language under its own name. */
export const languages = { en: 'English', zh: '中文' };

/** The string for a key, with its "{}" filled in. */
export function t(key, value) {
  const table = tables[shopper.language];
  const text = (boot.redesign && table.redesign[key]) || table[key];
  return text.replace('{}', () => value);
}

export const money = (cents) => t('money', (cents / 100).toFixed(2));

export const nameOf = (product) => product[shopper.language];
