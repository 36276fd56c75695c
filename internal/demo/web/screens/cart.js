// @ts-check
import { get, shopper, trips } from '../api.js';
import { button, fact, iconButton, list } from '../controls.js';
import { notice } from '../frame.js';
import { itemRow, totalOf } from '../goods.js';
import { confirm, toast } from '../overlays.js';
import { money, t } from '../text.js';

/** @import { Screen } from '../router.js' */

/** @param {Item[]} items */
function shownTotal(items) {
  const miscounts = items.some((item) => item.quantity > 1) && trips('wrong-total');
  return totalOf(miscounts ? items.map((item) => ({ ...item, quantity: 1 })) : items);
}

/** @type {Screen} */
export const cart = {
  title: 'cart',
  load: () => get('shopper'),
  render(view) {
    if (!shopper.cart?.length) {
      return { body: notice('cart', t('cartEmpty'), button('plain', 'shop', t('keepShopping'), () => view.go('/home'))) };
    }
    /** @param {Item} item */
    const remove = ({ id, size }) => view.send('cart/remove', { id, size }, () => {
      view.redraw();
      toast('removed');
    });
    return {
      // Has neither label nor id on purpose: it is the app's one bare icon.
      actions: iconButton('bin', null, null, () => confirm('emptyCart', () => view.send('cart/empty', {}, view.redraw))),
      body: list(shopper.cart.map((item) => itemRow(item, button('quiet', null, t('remove'), () => remove(item))))),
      footer: [
        fact(t('total'), money(shownTotal(shopper.cart)), 'cart-total'),
        button('primary', 'checkout', t('checkout'), () => view.go('/checkout')),
      ],
    };
  },
};
