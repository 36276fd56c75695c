// @ts-check
// Follows the timers that actions set, and moves them on when a step would only wait for them.

// A chain of timers longer than this is a clock, not the work of an action.
const LONGEST_CHAIN = 3;

/** Those that are pending. @type {Map<number | undefined, Timer>} */
const timers = new Map();
/** The delays of those that have run out. @type {Set<number>} */
const ranOut = new Set();
/** The timer whose callback is running: how many deep it is, and its delay if it was hurried. */
let running = { chain: 0, hurried: 0 };
/** Set once the last action has started work whose end cannot be seen, and which a timer may be guarding. */
let worksUnseen = false;

/**
 * Runs a timer's callback, so that what it sets and changes is known by its origin.
 * @param {typeof running} origin @param {Function} callback
 */
function inChain(origin, callback) {
  /** @this {unknown} @param {unknown[]} args */
  return function (...args) {
    running = origin;
    try {
      return callback.apply(this, args);
    } finally {
      running = { chain: 0, hurried: 0 };
      if (origin.chain > LONGEST_CHAIN) noteMutations(mutations.takeRecords(), true);
    }
  };
}

function watchTimers() {
  wrap(window, "setTimeout", (original, self, [callback, delay, ...rest]) => {
    if (typeof callback !== "function") return original.call(window, callback, delay, ...rest);
    const length = Math.max(1, Math.round(delay ?? 0) || 0);
    // A debounce that finds by the clock that it is early sets itself for the rest, and that takes its time.
    const firm = length < running.hurried;
    const chain = running.chain + (firm ? 0 : 1);
    /** @param {boolean} early */
    const run = (early) => {
      if (timers.delete(id)) {
        ranOut.add(length);
        outdateRead();
      }
      inChain({ chain, hurried: early ? length : 0 }, callback).apply(window, rest);
    };
    const id = original.call(window, () => run(false), delay);
    if (chain <= LONGEST_CHAIN) timers.set(id, { delay: length, due: now() + length, run, firm, earlier: false });
    return id;
  });
  wrap(window, "setInterval", (original, self, [callback, ...rest]) =>
    original.call(window, typeof callback === "function" ? inChain({ chain: Infinity, hurried: 0 }, callback) : callback, ...rest));
  for (const name of /** @type {const} */ (["clearTimeout", "clearInterval"])) {
    wrap(window, name, (original, self, [id]) => {
      timers.delete(id);
      return original.call(window, id);
    });
  }
  watchUnseenWork();
}

function watchUnseenWork() {
  /** @type {[string, string[]][]} */
  const starters = [
    ["Worker", ["postMessage"]], ["IDBFactory", ["open"]], ["IDBDatabase", ["transaction"]], ["Geolocation", ["getCurrentPosition"]],
    ["SubtleCrypto", ["deriveBits", "deriveKey", "generateKey"]], ["FileReader", ["readAsArrayBuffer", "readAsDataURL", "readAsText"]],
  ];
  for (const [kind, methods] of starters) {
    const owner = Reflect.get(window, kind)?.prototype; // some are only on secure pages
    for (const method of owner ? methods : []) {
      wrap(owner, method, (original, self, args) => {
        worksUnseen = true;
        return Reflect.apply(original, self, args);
      });
    }
  }
}

/** Makes all that is under way the work of an earlier action. */
function ageTimers() {
  for (const timer of timers.values()) timer.earlier = true;
  ranOut.clear();
  worksUnseen = false;
}

/** The delays of the pending timers that the last action set, or else that earlier ones did. @param {boolean} earlier */
function pendingDelays(earlier) {
  return [...new Set([...timers.values()].filter((timer) => timer.earlier === earlier).map((timer) => timer.delay))];
}

/**
 * Skips the time until the next timer runs out, for all of them alike, so that they keep their order.
 * Gives how long that was. It skips nothing if that is past the limit, or the page has changed since it was read.
 * @param {number} limit
 */
function hurry(limit) {
  const pending = [...timers].sort(([, a], [, b]) => a.due - b.due);
  const began = now();
  const skipped = Math.floor((pending[0]?.[1].due ?? 0) - began);
  const isBusy = worksUnseen || postsUnderWay > 0 || !watch.isRead;
  if (skipped <= 0 || skipped > limit || isBusy || pending.some(([, timer]) => timer.firm)) return 0;
  for (const [id, timer] of pending) {
    timer.due -= skipped;
    cancel(timer.shortCut);
    timer.shortCut = later(() => {
      if (!timers.has(id)) return;
      cancel(id);
      timer.run(true);
    }, timer.due - began);
  }
  return skipped;
}
