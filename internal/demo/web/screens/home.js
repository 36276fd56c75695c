// @ts-check
import { get, shopper } from '../api.js';
import { iconButton, link, list, row } from '../controls.js';
import { h } from '../dom.js';
import { notice, skeleton } from '../frame.js';
import { lines, productGrid } from '../goods.js';
import { icon, tile } from '../icons.js';
import { t } from '../text.js';

/** @import { Screen } from '../router.js' */

const categories = [
  { id: 'clothing', picture: 'shirt', hue: 200 },
  { id: 'shoes', picture: 'shoe', hue: 20 },
  { id: 'bags', picture: 'bag', hue: 45 },
  { id: 'kitchen', picture: 'mug', hue: 160 },
];
const popular = ['linen-shirt', 'trail-runners', 'day-pack', 'travel-mug'];
const slides = ['slideSeason', 'slideDelivery', 'slideReturns'];

/** A carousel with a countdown to midnight UTC, which never rests while it is on screen. */
function banner() {
  const [slide, clock] = [h('p.slide'), h('p.clock', { role: 'timer' })];
  const tick = () => {
    const seconds = Math.floor(Date.now() / 1000);
    slide.textContent = t(slides[Math.floor(seconds / 3) % slides.length]);
    clock.textContent = t('saleEnds', new Date(-seconds * 1000).toISOString().slice(11, 19));
  };
  const timer = setInterval(() => (clock.isConnected ? tick() : clearInterval(timer)), 1000);
  tick();
  return h('section.banner', {}, lines(slide, clock), icon('sprout'));
}

/** @type {Screen<Product[]>} */
export const home = {
  title: 'welcome',
  load: () => get('products'),
  placeholder: skeleton,
  render: (view) => ({
    actions: iconButton(shopper.push ? 'bell' : 'bellOff', 'bell', t(shopper.push ? 'bellOn' : 'bellOff'), () => view.go('/inbox')),
    body: [
      banner(),
      list(categories.map((c) => link('shortcut', `category-${c.id}`, `/category/${c.id}`, tile(c), h('span', {}, t(c.id)))), 'shortcuts'),
      h('h2', {}, t('popular')),
      productGrid(view.data.filter((product) => popular.includes(product.id))),
    ],
  }),
};

/** @type {Screen<string[]>} */
export const inbox = {
  title: 'inbox',
  // Tries three times, and then makes do with no messages.
  async load() {
    for (let tries = 0; tries < 3; tries++) {
      /** @type {Answer<string[]>} */
      const answer = await get('inbox');
      if (!answer.problems) return answer;
    }
    return { data: [] };
  },
  render: ({ data }) => ({
    body: data.length
      ? list(data.map((key) => row(icon('bell'), lines(h('p.name', {}, t(key)), h('p.muted.small', {}, t(`${key}Text`))))))
      : notice('bell', t('inboxEmpty')),
  }),
};
