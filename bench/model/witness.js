// @ts-check
// Runs in each page of the app under test, and tells the benchmark which of a case's states
// hold. It asks the browser itself, and shares no code with Artemis.

/** @param {(helpers: object) => (() => unknown)[]} statesWith */
(statesWith) => {
  /** @param {string} selector */
  const has = (selector) => document.querySelector(selector) !== null;
  /** @param {string} text */
  const shows = (text) => document.body.innerText.includes(text);
  /** @param {string} end */
  const at = (end) => (location.pathname + location.hash).endsWith(end);

  /**
   * The value or text of the last match, since WeUI keeps earlier pages beneath the present one.
   * @param {string} selector
   */
  function field(selector) {
    const element = [...document.querySelectorAll(selector)].at(-1);
    const isField = element instanceof HTMLInputElement || element instanceof HTMLTextAreaElement;
    return isField ? element.value : element?.textContent;
  }

  const states = statesWith({ has, shows, at, field });
  let last = '';
  function report() {
    if (document.readyState === 'loading') return;
    const holding = states.map((state) => (state() ? '1' : '0')).join('');
    if (holding === last) return;
    last = holding;
    // Not in the background, so that reports come in order and before the page can be closed.
    const request = new XMLHttpRequest();
    request.open('GET', `/.witness?holding=${holding}`, false);
    request.send();
  }
  new MutationObserver(report).observe(document, { subtree: true, childList: true, attributes: true, characterData: true });
  for (const type of ['input', 'change', 'hashchange', 'DOMContentLoaded']) addEventListener(type, report, true);
  setInterval(report, 200);
}
