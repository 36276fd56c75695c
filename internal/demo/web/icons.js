// @ts-check
// Line drawings on a grid of 24, for icons and product pictures alike.
import { h } from './dom.js';

/** @param {number} x @param {number} y @param {number} r */
const ring = (x, y, r) => `M${x - r} ${y}a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0 ${-2 * r} 0`;
const bell = 'M4.5 17.5l2-3V10a5.5 5.5 0 0 1 11 0v4.5l2 3zM10 20.5h4';

/** @type {Record<string, string>} */
const paths = {
  back: 'M14.5 5l-7 7 7 7',
  next: 'M10 7l5 5-5 5',
  close: 'M6.5 6.5l11 11M17.5 6.5l-11 11',
  plus: 'M12 6v12M6 12h12',
  minus: 'M6 12h12',
  done: 'M5.5 12.5l4.5 4.5 8.5-9.5',
  home: 'M4 10.5L12 4l8 6.5V20h-5.5v-6h-5v6H4z',
  search: `${ring(10.5, 10.5, 6.5)}M15.5 15.5l5 5`,
  cart: `M2.5 4.5h3L8 16h10.5l2-8.5H6.3${ring(9, 19.5, 1)}${ring(17.5, 19.5, 1)}`,
  orders: 'M6 3.5h12v17l-3-1.7-3 1.7-3-1.7-3 1.7zM9.5 8.5h5M9.5 12.5h5',
  account: `${ring(12, 8, 4)}M4.5 20.5c.5-8 14.5-8 15 0`,
  bell,
  bellOff: `${bell}M3.5 3.5l17 17`,
  heart: 'M12 20C-2 11 6.5 0 12 7.5 17.5 0 26 11 12 20z',
  bin: 'M4.5 7h15M9.5 7V4h5v3M6.5 7l1 13h9l1-13M10.5 11v5M13.5 11v5',
  ticket: 'M3 6.5h18V10a2 2 0 0 0 0 4v3.5H3V14a2 2 0 0 0 0-4zM14.5 9.5v5',
  settings: `M4 7.5h8M17 7.5h3M4 16.5h3M12 16.5h8${ring(14.5, 7.5, 2.5)}${ring(9.5, 16.5, 2.5)}`,
  sprout: 'M12 21v-9M12 15c-5.5 0-8-2.5-8-7.5 5.5 0 8 2.5 8 7.5zM12 12c0-5.5 2.5-8.5 8-8.5 0 5.5-2.5 8.5-8 8.5z',
  shirt: 'M9 4L2.5 7.5l2 4L7 10.5V20h10v-9.5l2.5 1 2-4L15 4c-1 3-5 3-6 0z',
  jacket: 'M9 3.5L4.5 6l-2 12h3L7 10.5v10h10v-10l1.5 7.5h3l-2-12L15 3.5 12 8zM12 8v12.5M9 3.5h6',
  trousers: 'M7 3h10l1.5 18H14l-2-11-2 11H5.5zM6.8 6h10.4',
  shoe: 'M2.5 17.5V7.5c2.5 2 5 1.5 6.5-1l5 5c5 .5 7.5 2.5 7.5 6zM2.5 15H21M11 8.5L9.5 10M13 10.5L11.5 12',
  bag: 'M5.5 8.5h13l1 12h-15zM9 11.5V6.5a3 3 0 0 1 6 0v5',
  mug: 'M4.5 8.5h12V17a3 3 0 0 1-3 3h-6a3 3 0 0 1-3-3zM16.5 10.5c5.5-1 5.5 7 0 6M8.5 3.5v2M12.5 3.5v2',
};

/** @param {string} name */
export function icon(name) {
  const holder = h('span');
  holder.innerHTML = `<svg class="icon" viewBox="0 0 24 24" aria-hidden="true"><path d="${paths[name]}"/></svg>`;
  return holder.firstChild;
}

/** A drawing on a tinted tile. @param {Drawing} drawing */
export const tile = ({ picture, hue }) => h('span.tile', { style: `--hue: ${hue}` }, icon(picture));
