// @ts-check
import { get, shopper, trips } from '../api.js';
import { button, linkRow, list, row } from '../controls.js';
import { fill, h, idOf } from '../dom.js';
import { lines } from '../goods.js';
import { tile } from '../icons.js';
import { dialog, toast } from '../overlays.js';
import { money, t } from '../text.js';

/** @import { Screen, View } from '../router.js' */

const avatars = [
  { picture: 'account', hue: 160 },
  { picture: 'sprout', hue: 90 },
  { picture: 'heart', hue: 345 },
  { picture: 'mug', hue: 30 },
];

const avatar = () => tile(avatars[shopper.avatarChanges % avatars.length]);

/** @param {View} view */
function profile(view) {
  const picture = h('span', { role: 'img', 'aria-label': t('avatar') }, avatar());
  function change() {
    if (shopper.avatarChanges === 2 && trips('third-avatar')) throw new RangeError('Avatar cache overflow');
    return view.send('avatar', {}, () => {
      fill(picture, avatar());
      toast('avatarChanged');
    });
  }
  return h('section.card.profile', {}, row(
    picture,
    lines(h('h2', {}, 'qa01'), h('p.muted.small', {}, t('member'))),
    button('chip', 'change-avatar', t('changeAvatar'), change)));
}

/** @type {Screen} */
export const account = {
  title: 'account',
  load: () => get('shopper'),
  render: (view) => ({
    body: [
      profile(view),
      h('section.banner', {}, lines(h('p', {}, t('balance')), h('p.amount', { id: idOf('balance') }, money(shopper.balance)))),
      list([
        linkRow('coupons', '/coupons', t('coupons'), 'ticket'),
        linkRow('settings', '/settings', t('settings'), 'settings'),
      ]),
      button('plain', 'sign-out', t('signOut'), () => view.send('sign-out', {}, () => view.replace('/sign-in'))),
    ],
  }),
};

/** @type {Screen} */
export const coupons = {
  title: 'couponsTitle',
  load: () => get('shopper'),
  render: () => ({
    body: list(['couponWrap', 'couponRepair'].map((key) =>
      row(tile({ picture: 'ticket', hue: 25 }), lines(h('p.name', {}, t(key)), h('p.muted.small', {}, t('couponTerms')))))),
  }),
  shown() {
    if (trips('error-dialog')) dialog('error', [{ key: 'ok', look: 'primary' }], { role: 'alertdialog' });
  },
};
