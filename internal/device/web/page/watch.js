// @ts-check
// Runs before the page's own scripts, and notes what a later read could not find out:
// who listens for touches, closed shadow roots, and when things last changed.

const TOUCH_EVENTS = new Set(["click", "mousedown", "mouseup", "touchstart", "touchend", "pointerdown", "pointerup", "tap"]);
const MESSAGES = '[role=status],[role=alert],[aria-live],[class*=toast i],[class*=snack i]';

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
/** @type {Map<string, Element>} */
const messages = new Map();
/** @type {Watch} */
const watch = { changedAt: 0, scrolledAt: -1000, changes: 0, isRead: false, tap: null, wake: null, messagesBefore: new Set() };

function noteChange() {
  watch.changedAt = now();
  watch.changes++;
  outdateRead();
}

function outdateRead() {
  watch.isRead = false;
  watch.wake?.();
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
  ageTimers();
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

/** Resolves a frame after the page may differ from the last read, or else at the limit. @param {number} limit */
function awaitChange(limit) {
  return new Promise((resolve) => {
    const timeout = later(resolve, limit);
    watch.wake = () => {
      watch.wake = null;
      cancel(timeout);
      later(resolve, 50); // a frame that is out of view is not drawn
      afterFrame().then(resolve);
    };
    if (limit === 0 || !watch.isRead) watch.wake();
  });
}
