// @ts-check
import { get, shopper, trips } from '../api.js';
import { button, form, iconButton, linkRow, list, problemSlot, radio, row } from '../controls.js';
import { h, idOf } from '../dom.js';
import { lines, price } from '../goods.js';
import { tile } from '../icons.js';
import { dialog, toast } from '../overlays.js';
import { nameOf, t } from '../text.js';

/** @import { Screen, View } from '../router.js' */

/** @param {View} view */
function favouriteButton(view) {
  const isFavourite = shopper.favourites?.includes(view.id) ?? false;
  const toggle = () => view.send(`favourites/${view.id}`, {}, () => {
    view.redraw();
    toast(isFavourite ? 'unfavoured' : 'favoured');
  });
  const control = iconButton('heart', 'favourite', t(isFavourite ? 'unfavour' : 'favour'), () => trips('dead-button') || toggle());
  control.classList.toggle('on', isFavourite);
  return control;
}

function showSizeGuide() {
  if (trips('uncaught-exception')) throw new TypeError("Cannot read properties of undefined (reading 'measurements')");
  dialog('sizeGuide', [{ key: 'gotIt', look: 'primary' }]);
}

/** @param {View<ProductDetails>} view */
function sizePicker(view) {
  /** @param {string} size */
  const option = (size) => h('label.option', {},
    radio('size', size, { checked: size === view.kept.size, onchange: () => view.keep({ size }) }), h('span', {}, size));
  const caption = h('h3.grow', { id: idOf('size-caption') }, t('size'));
  return h('section.field', {},
    h('div.split', {}, caption, button('quiet', 'size-guide', t('sizeGuide'), showSizeGuide)),
    h('div.options', { role: 'radiogroup', 'aria-labelledby': caption.id }, view.data.sizes?.map(option)),
    problemSlot('size'));
}

/** @param {View} view */
const quantityOf = (view) => view.kept.quantity ?? 1;

/** @param {View} view */
function stepper(view) {
  const shown = h('strong.count', { id: idOf('quantity') }, quantityOf(view));
  /** @param {number} by */
  const step = (by) => () => {
    view.keep({ quantity: Math.min(9, Math.max(1, quantityOf(view) + by)) });
    shown.textContent = String(quantityOf(view));
  };
  return row(h('span.grow', {}, t('quantity')),
    iconButton('minus', 'fewer', t('fewer'), step(-1)), shown, iconButton('plus', 'more', t('more'), step(1)));
}

/** @type {Screen<ProductDetails>} */
export const product = {
  title: 'productTitle',
  load: (view) => get(`products/${view.id}`),
  render(view) {
    /** @param {Record<string, string>} values */
    const add = ({ size }) => view.send('cart/add', { id: view.id, size, quantity: quantityOf(view) }, () => toast('added'));
    const { element, submit } = form('add-to-cart', t('addToCart'), add,
      view.data.sizes && sizePicker(view),
      list([stepper(view), linkRow('reviews', `/reviews/${view.id}`, t('reviews'))]));
    return {
      actions: [favouriteButton(view), iconButton('cart', 'open-cart', t('cart'), () => view.go('/cart'))],
      body: [
        h('div.hero', { role: 'img', 'aria-label': t('picture') }, tile(view.data)),
        h('div.split.headline', {}, h('h2.grow', {}, nameOf(view.data)), price(view.data.price)),
        h('p.muted', {}, t('blurb')),
        element,
      ],
      footer: submit,
    };
  },
};

/** @type {Screen<Product>} */
export const reviews = {
  title: 'reviewsTitle',
  load: (view) => (trips('endless-loading') ? new Promise(() => {}) : get(`products/${view.id}`)),
  render: (view) => ({
    body: [
      h('h2', {}, nameOf(view.data)),
      list(Object.entries({ reviewQuality: 5, reviewDelivery: 5, reviewColour: 4 }).map(([key, stars]) => row(lines(
        h('p.stars', { role: 'img', 'aria-label': t('stars', stars) }, '★'.repeat(stars).padEnd(5, '☆')),
        h('p.name', {}, t(key)),
        h('p.muted.small', {}, t('verifiedBuyer')))))),
    ],
  }),
};
