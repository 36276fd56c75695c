// @ts-check
import { get, trips } from '../api.js';
import { button, form } from '../controls.js';
import { h, idOf } from '../dom.js';
import { notice, skeleton } from '../frame.js';
import { productList } from '../goods.js';
import { toast } from '../overlays.js';
import { t } from '../text.js';

/** @import { Screen } from '../router.js' */

/** @param {string} query @returns {Promise<Answer<Product[]>>} */
const find = (query) => get(`products?q=${encodeURIComponent(query)}`);

/** @param {Product[] | null | undefined} products */
function results(products) {
  if (!products) return notice('search', t('searchPrompt'), h('p.muted', {}, t('searchExamples')));
  if (!products.length) return notice('search', t('noResults'), h('p.muted', {}, t('noResultsText')));
  return productList(products);
}

/** @type {Screen<Product[] | null | undefined>} */
export const search = {
  title: 'search',
  load: (view) => (view.kept.query ? find(view.kept.query) : get('shopper')),
  render(view) {
    /** @param {Record<string, string>} values */
    async function send({ query }) {
      const answer = query.trim() ? await find(query) : {};
      if (answer.problems) toast(answer.problems.form);
      else if (view.active) {
        view.keep({ query: query.trim() });
        view.data = answer.data;
        view.redraw();
      }
      return answer;
    }
    const { element, submit } = form('find', t('find'), send, h('input', {
      id: idOf('query'), name: 'query', type: 'search', autocomplete: 'off',
      value: view.kept.query, placeholder: t('searchField'), 'aria-label': t('searchField'),
    }));
    return { body: [h('div.search', { role: 'search' }, element, submit), results(view.data)] };
  },
};

/** @type {Screen<Product[]>} */
export const category = {
  title: 'products',
  async load(view) {
    /** @type {Answer<Product[]>} */
    const answer = await get(`products?category=${view.id}`);
    return answer.data?.length === 0 ? { problems: { form: 'notFound' } } : answer;
  },
  placeholder: skeleton,
  render(view) {
    const sign = view.kept.sign ?? 0;
    /** @param {string} id @param {string} key @param {number} to */
    const sortButton = (id, key, to) => button('chip', id, t(key), () => {
      view.keep({ sign: to });
      view.redraw();
    }, { 'aria-pressed': String(to === sign) });
    return {
      body: [
        h('h2', {}, t(view.id)),
        h('div.chips', {},
          sortButton('sort-featured', 'featured', 0),
          trips('flipped-button') ? sortButton('sort-price', 'dearestFirst', -1) : sortButton('sort-price', 'cheapestFirst', 1)),
        productList(view.data.toSorted((a, b) => sign * (a.price - b.price))),
      ],
    };
  },
};
