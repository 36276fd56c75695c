// Maps paths to screens, loads their data and keeps the history.
import { post, report, shopper } from './api.js';
import { button } from './controls.js';
import { draw, notice, scroller, spinner } from './frame.js';
import { clearOverlays, clearToast, toast } from './overlays.js';
import { interrupt } from './popups.js';
import { t } from './text.js';

/**
 * @typedef {object} Screen
 * @property {string} title the key of its title
 * @property {(view: View) => Promise<import('./api.js').Answer>} [load] gives view.data
 * @property {() => Element} [placeholder] shows while it loads; a spinner by default
 * @property {(view: View) => import('./frame.js').Parts} render
 * @property {(view: View) => void} [shown] runs after the first render
 */

/** @type {Record<string, Screen>} */
let screens;
/** @type {View} */
let current;

/** One visit to a screen. Once the shopper has moved on, it no longer draws or navigates. */
export class View {
  constructor(name, id) {
    this.name = name;
    this.id = id;
    this.screen = screens[name];
  }

  get active() { return current === this; }

  draw = (parts) => { if (this.active) draw(this, t(this.screen.title), parts); };
  redraw = () => { if (this.active) this.draw(this.screen.render(this)); };
  go = (path) => { if (this.active) go(path); };
  replace = (path) => { if (this.active) replace(path); };
  back = () => (history.state.depth > 0 ? history.back() : replace('/home'));

  /** What the shopper chose here, kept for when they come back. */
  get kept() { return history.state.kept ?? {}; }
  keep(values) { remember({ kept: { ...this.kept, ...values } }); }

  /** Posts, and then calls onsuccess with the data. A problem of no field becomes a toast. */
  async send(path, body, onsuccess) {
    clearToast(); // or the last action's toast would seem to answer this one
    const answer = await post(path, body);
    if (answer.problems?.form) toast(answer.problems.form);
    if (!answer.problems) onsuccess(answer.data);
    return answer;
  }
}

const remember = (values) => history.replaceState({ ...history.state, ...values }, '');

function go(path) {
  if (path === location.pathname) return;
  remember({ scroll: scroller().scrollTop });
  history.pushState({ depth: history.state.depth + 1 }, '', path);
  show();
}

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

/** Resolves to whether the view can now be rendered. */
async function load(view) {
  view.draw({ body: (view.screen.placeholder ?? spinner)() });
  const { data, problems } = await view.screen.load(view);
  view.data = data;
  if (problems) view.draw({ body: notice('close', t(problems.form), button('plain', 'retry', t('retry'), () => void show())) });
  return view.active && !problems;
}

function followLink(event) {
  const link = event.target.closest('a[href]');
  if (!link) return;
  event.preventDefault();
  go(link.pathname);
}

export function start(all) {
  screens = all;
  // The server has taken the language from the query; left there, it would come back on a reload.
  history.replaceState({ depth: 0, ...history.state }, '', location.pathname);
  addEventListener('popstate', show);
  document.addEventListener('click', followLink);
  show();
}
