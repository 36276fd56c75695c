// @ts-check
import { boot, get, shopper, trips } from '../api.js';
import { button, controlRow, fact, field, form, list, radio } from '../controls.js';
import { h } from '../dom.js';
import { notice } from '../frame.js';
import { totalOf } from '../goods.js';
import { money, t } from '../text.js';

/** @import { Screen } from '../router.js' */

const phones = { home: '555 0100', work: '555 0199' };

/** @param {keyof typeof phones} place */
function savedAddress(place) {
  const id = `address-${place}`;
  const control = button('chip', id, t(`${place}Address`), () => {
    const { recipient, phone, street } = /** @type {HTMLFormElement} */ (control.closest('form'));
    recipient.value = 'qa01';
    phone.value = phones[place];
    street.value = t(`${place}Street`);
  });
  return control;
}

/** @param {(way: string) => void} onchange */
function deliveryChoice(onchange) {
  /** @param {string} way */
  const option = (way) => controlRow(t(way),
    radio('delivery', way, { checked: way === 'standard', onchange: () => onchange(way) }),
    boot.fees[way] ? money(boot.fees[way]) : t('free'));
  return h('div', { role: 'radiogroup', 'aria-label': t('delivery') }, list(['standard', 'express'].map(option)));
}

/** @param {{target: HTMLInputElement}} event */
function loseText({ target }) {
  if (trips('lost-text')) target.value = '';
}

/** @type {Screen} */
export const checkout = {
  title: 'checkoutTitle',
  load: () => get('shopper'),
  render(view) {
    if (!shopper.cart?.length) return { body: notice('cart', t('cartEmpty')) };
    /** @param {string} way */
    const due = (way) => money(totalOf(shopper.cart ?? []) + boot.fees[way]);
    const total = fact(t('total'), due('standard'), 'checkout-total');
    const { element, submit } = form('pay', t('pay'),
      (values) => view.send('orders', values, (number) => view.replace(`/order-placed/${number}`)),
      h('div.chips', {}, !trips('removed-button') && savedAddress('home'), savedAddress('work')),
      field('recipient'),
      field('phone', { type: 'tel' }),
      field('street'),
      field('note', { placeholder: t('optional'), oninput: loseText }),
      deliveryChoice((way) => { total.children[1].textContent = due(way); }));
    return { body: element, footer: [total, submit] };
  },
};

/** @type {Screen<Order>} */
export const orderPlaced = {
  title: 'confirmation',
  load: (view) => get(`orders/${view.id}`),
  render: (view) => ({
    body: [
      notice('done', t('orderPlaced'), h('p.muted', {}, t('orderNumber', view.data.number))),
      list([fact(t('paid'), money(view.data.total), 'amount-paid'), fact(t('delivery'), t(view.data.delivery))]),
    ],
    footer: [
      button('primary', 'view-order', t('viewOrder'), () => view.go(`/order/${view.id}`)),
      button('plain', 'shop', t('keepShopping'), () => view.go('/home')),
    ],
  }),
};
