// @ts-check
import { get, shopper, trips } from '../api.js';
import { button, fact, link, list } from '../controls.js';
import { h } from '../dom.js';
import { skeleton } from '../frame.js';
import { itemRow, lines, price } from '../goods.js';
import { tile } from '../icons.js';
import { confirm, toast } from '../overlays.js';
import { money, nameOf, t } from '../text.js';

/** @import { Screen } from '../router.js' */

/** @param {Order} order */
const status = (order) => h(`span.status.${order.status}`, {}, t(order.status));

/** @param {Order} order */
const orderRow = (order) => link('row', null, `/order/${order.number}`,
  tile(order.items[0]),
  lines(h('p.name', {}, t('orderNumber', order.number)), h('p.muted.small', {}, order.items.map(nameOf).join(t('comma'))), price(order.total)),
  status(order));

/** @type {Screen} */
export const orders = {
  title: 'orders',
  load: () => get('shopper'),
  placeholder: skeleton,
  render: () => ({ body: list(shopper.orders.map(orderRow)) }),
};

/** The planted bug reads two fields that no order has. @param {Order & {shipping?: undefined, amount?: undefined}} order */
function facts(order) {
  const raw = trips('raw-values');
  return list([
    fact(t('delivery'), raw ? String(order.shipping) : t(order.delivery)),
    fact(t('payment'), t(order.paid ? 'fromBalance' : 'onDelivery')),
    order.note && fact(t('note'), order.note),
    fact(t('total'), money(raw ? Number(order.amount) : order.total), 'order-total'),
  ].filter(Boolean));
}

/** @type {Screen<Order>} */
export const order = {
  title: 'orderTitle',
  load: (view) => get(`orders/${view.id}`),
  render(view) {
    const cancel = () => view.send(`orders/${view.id}/cancel`, {}, (/** @type {Order} */ cancelled) => {
      view.data = cancelled;
      view.redraw();
      toast('orderCancelled');
    });
    return {
      body: [
        h('div.split', {}, h('h2.grow', {}, t('orderNumber', view.data.number)), status(view.data)),
        list(view.data.items.map((item) => itemRow(item))),
        facts(view.data),
      ],
      footer: view.data.status === 'open' && button('plain', 'cancel-order', t('cancelOrder'), () => confirm('cancelOrder', cancel)),
    };
  },
};
