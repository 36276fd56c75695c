// @ts-check
// Runs before the page's own scripts, and notes what a later read could not find out:
// who listens for touches, closed shadow roots, timers, and when things last changed.

const TOUCH_EVENTS = new Set(["click", "mousedown", "mouseup", "touchstart", "touchend", "pointerdown", "pointerup", "tap"]);
const MESSAGES = '[role=status],[role=alert],[aria-live],[class*=toast i],[class*=snack i]';
// A chain of timers longer than this is a clock, not the work of an action.
const LONGEST_CHAIN = 3;

const { setTimeout: later, clearTimeout: cancel, requestAnimationFrame: nextFrame } = window;
const now = performance.now.bind(performance);
const stringify = JSON.stringify;

/** @type {WeakSet<Element>} */
const listening = new WeakSet();
/** @type {WeakMap<Element, ShadowRoot>} */
const shadowRoots = new WeakMap();
/** @type {WeakSet<Node>} */
const restless = new WeakSet();
/** @type {WeakSet<Node>} */
const watched = new WeakSet();
/** @type {Set<Document | ShadowRoot>} */
const openRoots = new Set();
/** The pending timers that actions set. @type {Map<number | undefined, {delay: number, due: number, run: () => void, earlier: boolean}>} */
const timers = new Map();
/** The delays of those that have run out. @type {Set<number>} */
const ranOut = new Set();
/** @type {Map<string, Element>} */
const messages = new Map();
/** @type {Watch} */
const watch = { changedAt: 0, scrolledAt: -1000, changes: 0, changesRead: 0, chain: 0, tap: null, messagesBefore: new Set() };

function noteChange() {
  watch.changedAt = now();
  watch.changes++;
}

const mutations = new MutationObserver((records) => noteMutations(records, false));

/** @param {MutationRecord[]} records @param {boolean} byItself */
function noteMutations(records, byItself) {
  if (!records.length) return;
  noteChange();
  for (const { target, addedNodes } of records) {
    const added = [...addedNodes].filter((node) => node.nodeType === Node.ELEMENT_NODE);
    for (const element of added.length ? added : [target.nodeType === Node.TEXT_NODE ? target.parentElement : target]) {
      if (element && element !== document.body && byItself) restless.add(element);
      else if (element) restless.delete(element);
    }
  }
  if (records.length < 50 && !byItself) nextFrame(() => records.forEach(noteMessage));
}

/** Keeps the text of a toast that showed, in case it has gone before the next read. @param {MutationRecord} record */
function noteMessage({ target, addedNodes }) {
  for (const node of /** @type {Iterable<Content>} */ (addedNodes.length ? addedNodes : [target])) {
    const element = node.nodeType === Node.ELEMENT_NODE ? node : node.parentElement;
    /** @type {PageElement | null | undefined} */
    const message = element?.closest(MESSAGES);
    if (!element || !message || messages.size >= 20 || !isShowing(element)) continue;
    const text = message.innerText?.trim();
    if (text && text.length <= 300 && !watch.messagesBefore.has(text)) messages.set(text, element);
  }
}

/** @param {Element} element */
function isShowing(element) {
  if (!element.isConnected || !element.checkVisibility({ opacityProperty: true, visibilityProperty: true })) return false;
  const box = element.getBoundingClientRect();
  if (box.width < 4 || box.height < 4) return false;
  const hit = document.elementFromPoint(box.left + box.width / 2, box.top + box.height / 2);
  return hit !== null && (element.contains(hit) || getComputedStyle(element).pointerEvents === "none");
}

function passingMessages() {
  return [...messages].filter(([, element]) => !isShowing(element)).map(([text]) => text);
}

/** @param {Document | ShadowRoot} root */
function watchRoot(root) {
  if (watched.has(root)) return;
  watched.add(root);
  mutations.observe(root, { subtree: true, childList: true, attributes: true, characterData: true });
}

function beginAction() {
  for (const timer of timers.values()) timer.earlier = true;
  ranOut.clear();
  watch.messagesBefore = new Set([...messages].filter(([, element]) => isShowing(element)).map(([text]) => text));
  messages.clear();
}

/**
 * Has calls of a method go through apply, while the method still looks like the browser's own.
 * @template {string} Name @template {Record<Name, (...args: never[]) => unknown>} Owner
 * @param {Owner} owner @param {Name} name
 * @param {(original: Owner[Name], self: Owner, args: Parameters<Owner[Name]>) => unknown} apply
 */
function wrap(owner, name, apply) {
  owner[name] = new Proxy(owner[name], { apply });
}

/**
 * Runs a timer's callback, so that what it sets and changes is known by its origin.
 * @param {number} chain @param {Function} callback
 */
function inChain(chain, callback) {
  /** @this {unknown} @param {unknown[]} args */
  return function (...args) {
    watch.chain = chain;
    try {
      return callback.apply(this, args);
    } finally {
      watch.chain = 0;
      if (chain > LONGEST_CHAIN) noteMutations(mutations.takeRecords(), true);
    }
  };
}

function watchTimers() {
  wrap(window, "setTimeout", (original, self, [callback, delay, ...rest]) => {
    if (typeof callback !== "function") return original.call(window, callback, delay, ...rest);
    const chain = watch.chain + 1;
    const length = Math.max(1, Math.round(delay ?? 0) || 0);
    const run = () => {
      if (timers.delete(id)) ranOut.add(length);
      inChain(chain, callback).apply(window, rest);
    };
    const id = original.call(window, run, delay);
    if (chain <= LONGEST_CHAIN) timers.set(id, { delay: length, due: now() + length, run, earlier: false });
    return id;
  });
  wrap(window, "setInterval", (original, self, [callback, ...rest]) =>
    original.call(window, typeof callback === "function" ? inChain(Infinity, callback) : callback, ...rest));
  for (const name of /** @type {const} */ (["clearTimeout", "clearInterval"])) {
    wrap(window, name, (original, self, [id]) => {
      timers.delete(id);
      return original.call(window, id);
    });
  }
}

/** The delays of the pending timers that the last action set, or else that earlier ones did. @param {boolean} earlier */
function pendingDelays(earlier) {
  return [...new Set([...timers.values()].filter((timer) => timer.earlier === earlier).map((timer) => timer.delay))];
}

/** Makes the pending timers of these delays run out now, in their order. @param {number[]} delays */
function hurry(delays) {
  const chosen = [...timers].filter(([, { delay }]) => delays.includes(delay)).sort(([, a], [, b]) => a.due - b.due);
  for (const [id, { run }] of chosen) {
    later(() => {
      if (!timers.has(id)) return;
      cancel(id);
      run();
    });
  }
  return new Promise((resolve) => later(resolve));
}

let postsUnderWay = 0;

/**
 * React and its like do long work in slices, and post themselves a message for each. Nothing
 * shows until the last. An echo of each post arrives just after it, so one is under way meanwhile.
 */
function watchSlices() {
  const { port1: ear, port2: mouth } = new MessageChannel();
  const echo = mouth.postMessage.bind(mouth);
  ear.onmessage = () => postsUnderWay--;
  wrap(MessagePort.prototype, "postMessage", (original, self, args) => {
    Reflect.apply(original, self, args);
    postsUnderWay++;
    echo(null);
  });
}

/** The click of a tap arrives after the touch has been answered, and a read must not overtake it. */
function watchTaps() {
  let finish = () => {};
  addEventListener("touchstart", beginAction, { capture: true, passive: true });
  addEventListener("touchend", (event) => {
    finish();
    const { clientX: x = 0, clientY: y = 0 } = event.changedTouches?.[0] ?? {};
    const element = innermostAt(x, y);
    watch.lifted = { at: now(), x, y, element, text: element?.textContent };
    watch.tap = new Promise((resolve) => {
      finish = resolve;
      later(() => (event.defaultPrevented || !event.cancelable ? resolve() : later(resolve, 120)));
    });
  }, { capture: true, passive: false });
  addEventListener("click", () => finish(), true);
}

function install() {
  watchRoot(document);
  watchTimers();
  watchSlices();
  watchTaps();
  addEventListener("keydown", beginAction, true);
  addEventListener("scroll", () => { watch.scrolledAt = now(); noteChange(); }, { capture: true, passive: true });
  for (const type of ["input", "change", "focusin", "load", "transitionend", "animationend"]) {
    document.addEventListener(type, noteChange, true);
  }
  wrap(EventTarget.prototype, "addEventListener", (original, self, args) => {
    if (TOUCH_EVENTS.has(args[0]) && self instanceof Element) listening.add(self);
    return Reflect.apply(original, self ?? window, args);
  });
  wrap(Element.prototype, "attachShadow", (original, self, args) => {
    const root = Reflect.apply(original, self, args);
    shadowRoots.set(self, root);
    return root;
  });
}

function afterFrame() {
  return new Promise((resolve) => nextFrame(() => later(resolve)));
}

/** Resolves after one frame if the page has changed since the last read, else on a change or the limit. @param {number} limit */
function awaitChange(limit) {
  return new Promise((resolve) => {
    const deadline = now() + limit;
    const fallback = later(resolve, limit + 50);
    const check = () => {
      if (watch.changes === watch.changesRead && now() < deadline) return nextFrame(check);
      cancel(fallback);
      later(resolve);
    };
    nextFrame(check);
  });
}
