// @ts-check
// What surrounds a screen: its title bar, its footer and the tab bar.
import { boot, shopper } from './api.js';
import { iconButton } from './controls.js';
import { fill, h, idOf, wrapped } from './dom.js';
import { icon, tile } from './icons.js';
import { t } from './text.js';

/** @import { View } from './router.js' */

const app = /** @type {HTMLElement} */ (document.querySelector('.app'));

const tabs = boot.redesign
  ? ['home', 'orders', 'search', 'account', 'cart']
  : ['home', 'search', 'cart', 'orders', 'account'];

/**
 * @typedef {object} Parts
 * @property {Child} body
 * @property {Child} [actions] at the right of the title bar
 * @property {Child} [footer] stays in place under the body
 * @property {boolean} [bare] shows the body alone
 */

/**
 * Draws a screen. The bars stay while the same visit is drawn again, so that a tap on
 * them is not lost when its data arrives.
 * @param {View} view
 * @param {string} title
 * @param {Parts} parts
 */
export function draw(view, title, { body, actions, footer, bare }) {
  document.documentElement.lang = shopper.language;
  document.title = title;
  if (bare) return fill(app, h('main.bare', {}, wrapped(body)));
  if (drawn?.view !== view || drawn.language !== shopper.language || !drawn.main.isConnected) scaffold(view, title);
  fill(drawn.actions, actions);
  fill(drawn.main, wrapped(body));
  fill(drawn.footer, footer);
  const count = shopper.cart?.reduce((sum, item) => sum + item.quantity, 0);
  drawn.badge.textContent = String(count || '');
}

/** @type {{view: View, language: Language} & Record<'actions' | 'main' | 'footer' | 'badge', HTMLElement>} */
let drawn;

/** @param {View} view @param {string} title */
function scaffold(view, title) {
  const [actions, main, footer] = [h('div.actions'), h('main'), h('footer')];
  drawn = { view, language: shopper.language, actions, main, footer, badge: h('span.badge') };
  const isTab = tabs.includes(view.name);
  const back = !isTab && iconButton('back', 'back', t('back'), view.back);
  fill(app, h(isTab ? 'header.large' : 'header', {}, back, h('h1', {}, title), actions), main, footer, isTab && tabBar(view));
}

/** @param {View} view */
function tabBar(view) {
  const tab = (/** @type {string} */ name) => h(boot.redesign ? 'a.tab' : 'button.tab', {
    id: idOf(`tab-${name}`),
    role: 'tab',
    'aria-label': t(name),
    'aria-selected': String(name === view.name),
    ...(boot.redesign ? { href: `/${name}` } : { onclick: () => view.go(`/${name}`) }),
  }, icon(name), h('span', {}, t(name)), name === 'cart' && drawn.badge);
  return h('nav', {}, h('div.tabs', { role: 'tablist' }, tabs.map(tab)));
}

export const scroller = () => /** @type {HTMLElement} */ (app.querySelector('main'));

export const spinner = () =>
  h('div.centred', {}, h('span.spinner.large', { role: 'progressbar', 'aria-label': t('loading') }));

export const skeleton = () =>
  h('div.stack', { role: 'progressbar', 'aria-busy': 'true', 'aria-label': t('loading') },
    Array.from({ length: 6 }, () => h('div.skeleton')));

/** A picture and a few words in place of content. @param {string} picture @param {string} heading @param {Child[]} more */
export const notice = (picture, heading, ...more) =>
  h('div.centred', {}, tile({ picture, hue: 150 }), h('h2', {}, heading), more);
