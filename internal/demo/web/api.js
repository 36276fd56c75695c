// @ts-check
// Talks to the server, which holds all state.

/** @type {Boot} */
export const boot = JSON.parse(document.getElementById('boot')?.textContent ?? '');

/** The shopper as the server last described them. */
export let shopper = boot.shopper;

let sent = 0;
let newestAnswered = 0;

/**
 * Never rejects.
 * @template Data @param {string} method @param {string} path @param {object} [body] @returns {Promise<Answer<Data>>}
 */
async function exchange(method, path, body) {
  try {
    const response = await fetch(`/api/${path}`, { method, body: body && JSON.stringify(body) });
    return await response.json();
  } catch {
    return { problems: { form: 'offline' } };
  }
}

/** @template Data @param {string} method @param {string} path @param {object} [body] @returns {Promise<Answer<Data>>} */
async function request(method, path, body) {
  const turn = ++sent;
  const answer = await exchange(method, path, body);
  if (answer.shopper && turn > newestAnswered) {
    newestAnswered = turn;
    shopper = answer.shopper;
  }
  return answer;
}

/** @type {<Data>(path: string) => Promise<Answer<Data>>} */
export const get = (path) => request('GET', path);
/** @type {<Data>(path: string, body: object) => Promise<Answer<Data>>} */
export const post = (path, body) => request('POST', path, body);

/**
 * Tells the server of a screen, a bug or an answered popup, for its record.
 * @param {{screen?: string, bug?: string, answered?: string}} event
 */
export const report = (event) => exchange('POST', 'events', event);

/** Whether a planted bug is on. If so, the shopper has now run into it. @param {string} bug */
export function trips(bug) {
  const on = boot.bugs?.includes(bug) ?? false;
  if (on) report({ bug });
  return on;
}
