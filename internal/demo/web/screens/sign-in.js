// @ts-check
import { shopper } from '../api.js';
import { button, field, form } from '../controls.js';
import { h } from '../dom.js';
import { icon } from '../icons.js';
import { languages, t } from '../text.js';

/** @import { Screen } from '../router.js' */

/** @type {Screen} */
export const signIn = {
  title: 'signInTitle',
  render(view) {
    /** @param {[string, string]} entry */
    const languageButton = ([language, name]) =>
      button('chip', `language-${language}`, name, () => view.send('language', { language }, view.redraw),
        { 'aria-pressed': String(language === shopper.language) });
    const { element, submit } = form('sign-in', t('signIn'),
      (values) => view.send('sign-in', values, () => view.replace('/home')),
      field('username', { autocapitalize: 'none' }),
      field('password', { type: 'password' }));
    return {
      bare: true,
      body: [
        h('div.chips.end', {}, Object.entries(languages).map(languageButton)),
        h('div.brand', {}, h('span.logo', {}, icon('sprout')), h('h1', {}, t('shop')), h('p.muted', {}, t('tagline'))),
        element,
        submit,
      ],
    };
  },
};
