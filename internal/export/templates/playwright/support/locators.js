// @ts-check

/**
 * Criteria that must all hold on one element.
 * @typedef {object} By
 * @property {string} [id] the test id or HTML id
 * @property {string} [label] a whole text, line, accessible name or placeholder, in any case
 * @property {string} [contains]
 * @property {string} [matches] a regular expression for a whole label
 * @property {"field" | "toggle" | "picker" | "control"} [kind]
 * @property {string} [within] a label in the same row or card
 * @property {By[]} [below]
 * @property {By[]} [above]
 * @property {By[]} [leftOf]
 * @property {By[]} [rightOf]
 * @property {number} [index] from 0 at the top, or from -1 at the bottom
 * @property {string} [value]
 * @property {boolean} [enabled]
 * @property {boolean} [checked]
 * @property {boolean} [selected]
 * @property {boolean} [focused]
 */

/** @typedef {{ name: string, locators: By[] }} Target */

/**
 * The first locator that finds anything decides.
 * @param {string} name
 * @param {By[]} locators
 * @returns {Target}
 */
export const element = (name, locators) => ({ name, locators });
