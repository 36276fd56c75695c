// @ts-check
// Maps paths to screens, loads their data and keeps the history.
import { post, report, shopper } from './api.js';
import { button } from './controls.js';
import { draw, notice, scroller, spinner } from './frame.js';
import { clearOverlays, clearToast, toast } from './overlays.js';
import { interrupt } from './popups.js';
import { t } from './text.js';

/** @import { Parts } from './frame.js' */
/**
 * The title is the key of a string. load gives view.data; while it lasts the placeholder shows, or
 * else a spinner. shown runs after the first render.
 * @template [Data=unknown]
 * @typedef {{title: string, load?(view: View): Promise<Answer<Data>>, placeholder?(): Element,
 *   render(view: View<Data>): Parts, shown?(view: View<Data>): void}} Screen
 */

/** @type {Record<string, Screen>} */
let screens;
/** @type {View} */
let current;

/** One visit to a screen. Once the shopper has moved on, it no longer draws or navigates. @template [Data=unknown] */
export class View {
  /** @param {string} name @param {string} id */
  constructor(name, id) {
    this.name = name;
    this.id = id;
    this.screen = screens[name];
    /** What the screen's load gave. It is set before the first render. */
    this.data = /** @type {Data} */ (undefined);
  }

  get active() { return current === this; }

  draw = (/** @type {Parts} */ parts) => { if (this.active) draw(this, t(this.screen.title), parts); };
  redraw = () => { if (this.active) this.draw(this.screen.render(this)); };
  go = (/** @type {string} */ path) => { if (this.active) go(path); };
  replace = (/** @type {string} */ path) => { if (this.active) replace(path); };
  back = () => (history.state.depth > 0 ? history.back() : replace('/home'));

  /** What the shopper chose here, kept for when they come back. @returns {Kept} */
  get kept() { return history.state.kept ?? {}; }
  /** @param {Kept} values */
  keep(values) { remember({ kept: { ...this.kept, ...values } }); }

  /**
   * Posts, and then calls onsuccess with the data. A problem of no field becomes a toast.
   * @template Sent @param {string} path @param {object} body @param {(data: Sent) => void} onsuccess
   */
  async send(path, body, onsuccess) {
    clearToast(); // or the last action's toast would seem to answer this one
    const answer = await post(path, body);
    if (answer.problems?.form) toast(answer.problems.form);
    if (!answer.problems) onsuccess(/** @type {Sent} */ (answer.data));
    return answer;
  }
}

/** @param {{kept?: Kept, scroll?: number}} values */
const remember = (values) => history.replaceState({ ...history.state, ...values }, '');

/** @param {string} path */
function go(path) {
  if (path === location.pathname) return;
  remember({ scroll: scroller().scrollTop });
  history.pushState({ depth: history.state.depth + 1 }, '', path);
  show();
}

/** @param {string} path */
function replace(path) {
  history.replaceState({ depth: history.state.depth }, '', path);
  show();
}

async function show() {
  const [, name, id] = location.pathname.split('/');
  if (!shopper.signedIn && name !== 'sign-in') return replace('/sign-in');
  if (shopper.signedIn && (name === '' || name === 'sign-in')) return replace('/home');

  const view = current = new View(name, id);
  clearOverlays();
  report({ screen: name });
  if (view.screen.load && !await load(view)) return;
  view.redraw();
  scroller().scrollTop = history.state.scroll ?? 0;
  view.screen.shown?.(view);
  interrupt(name);
}

/** Resolves to whether the view can now be rendered. @param {View} view */
async function load(view) {
  view.draw({ body: (view.screen.placeholder ?? spinner)() });
  const { data, problems } = await view.screen.load?.(view) ?? {};
  view.data = data;
  if (problems) view.draw({ body: notice('close', t(problems.form), button('plain', 'retry', t('retry'), () => void show())) });
  return view.active && !problems;
}

/** @param {MouseEvent} event */
function followLink(event) {
  const link = /** @type {Element} */ (event.target).closest('a[href]');
  if (!(link instanceof HTMLAnchorElement)) return;
  event.preventDefault();
  go(link.pathname);
}

/** @param {Record<string, Screen>} all */
export function start(all) {
  screens = all;
  // The server has taken the language from the query; left there, it would come back on a reload.
  history.replaceState({ depth: 0, ...history.state }, '', location.pathname);
  addEventListener('popstate', show);
  document.addEventListener('click', followLink);
  show();
}
