// @ts-check
import { get, shopper, trips } from '../api.js';
import { button, controlRow, fact, linkRow, list } from '../controls.js';
import { h, idOf } from '../dom.js';
import { notice } from '../frame.js';
import { confirm, toast } from '../overlays.js';
import { languages, t } from '../text.js';

/** @import { Screen, View } from '../router.js' */

/** @param {View} view */
function pushSwitch(view) {
  /** @param {{target: HTMLInputElement}} event */
  async function onchange({ target }) {
    const answer = await view.send('push', { on: target.checked }, () => toast('saved'));
    if (answer.problems) target.checked = shopper.push;
  }
  return h('input', { id: idOf('push'), type: 'checkbox', role: 'switch', checked: shopper.push, onchange });
}

/** @param {View} view */
function languagePicker(view) {
  /** @param {{target: HTMLSelectElement}} event */
  const onchange = ({ target }) => view.send('language', { language: target.value }, view.redraw);
  return h('select', { id: idOf('language'), onchange },
    Object.entries(languages).map(([value, name]) => h('option', { value, selected: value === shopper.language }, name)));
}

/** @type {Screen} */
export const settings = {
  title: 'settings',
  load: () => get('shopper'),
  render(view) {
    const deleteAccount = () => view.send('delete-account', {}, () => {
      view.replace('/sign-in');
      toast('accountDeleted');
    });
    return {
      body: [
        list([controlRow(t('push'), pushSwitch(view)), controlRow(t('language'), languagePicker(view))]),
        list([linkRow('help', '/help', t('help')), linkRow('about', '/about', t('about'))]),
        button('danger', 'delete-account', t('deleteAccount'), () => confirm('deleteAccount', deleteAccount)),
      ],
    };
  },
};

/** @type {Screen} */
export const about = {
  title: 'aboutTitle',
  render: () => (trips('white-screen') ? { bare: true, body: [] } : {
    body: [notice('sprout', t('shop'), h('p.muted', {}, t('aboutText'))), list([fact(t('version'), '1.4.0')])],
  }),
};
