// @ts-check
// The steps of a test. Each waits for what it needs, and acts once.
import { expect } from "@playwright/test";
import { readScreen } from "./screen.js";
import { QUIET, TIMEOUT } from "./settings.js";
import { compare, mask } from "./variables.js";

/** @typedef {import("./locators.js").Target} Target */
/** @typedef {import("@playwright/test").JSHandle<ReturnType<typeof readScreen>>} Screen */
/** @typedef {"up" | "down" | "left" | "right"} Direction */

const MOST_ROUNDS = 100;
const MOST_SCROLLS = 30;
const WAYS = { up: [0, -1], down: [0, 1], left: [-1, 0], right: [1, 0] };

export class StepFailed extends Error {
  name = "StepFailed";
}

export class App {
  #title = "start";
  #timeout = TIMEOUT;
  #test = "test";
  #url = "";
  /** @type {{ content: string, loading: number } | undefined} The screen before the last action. */
  #before;
  /** @type {Set<unknown>} The requests of the last action that are unanswered. */
  #requests = new Set();
  /** @type {string | undefined} An uncaught exception since the first action. */
  #crash;

  /** @param {import("@playwright/test").Page} page */
  constructor(page) {
    this.page = page;
    page.on("request", (request) => ["xhr", "fetch", "document"].includes(request.resourceType()) && this.#requests.add(request));
    page.on("requestfinished", (request) => this.#requests.delete(request));
    page.on("requestfailed", (request) => this.#requests.delete(request));
    page.on("pageerror", (error) => this.#before && (this.#crash ??= error.message));
  }

  /** @param {string} test @param {string} url */
  async start(test, url) {
    [this.#test, this.#url] = [test, process.env.APP || url];
    if (!this.#url) throw new Error("Set APP in the environment.");
    await this.launch({ clear: false });
  }

  async finish() {
    this.step("end");
    await this.settle();
  }

  /** @param {string} title @param {number} timeout in seconds */
  step(title, timeout = TIMEOUT) {
    console.log(title);
    [this.#title, this.#timeout] = [title, timeout];
  }

  // Actions

  async launch({ clear = true } = {}) {
    if (clear) {
      await this.page.context().clearCookies();
      await this.page.evaluate(() => [localStorage, sessionStorage].forEach((storage) => storage.clear()));
    }
    this.#before = undefined;
    await this.page.goto("about:blank");
    await this.page.goto(this.#url);
  }

  /** @param {Target} target */
  async tap(target) {
    await (await this.#aim(target)).tap();
  }

  /** @param {Target} target */
  async doubleTap(target) {
    await (await this.#aim(target)).dblclick();
  }

  /** @param {Target} target */
  async longPress(target) {
    await this.#gesture("Input.synthesizeTapGesture", target, { duration: 1000 });
  }

  /** @param {string} text @param {Target} [target] by default, the focused field */
  async type(text, target) {
    const field = target ? await this.#aim(target) : await this.beforeAction().then(() => this.page.locator(":focus").elementHandle());
    await field?.fill(text);
    // A field may change the case of a text, or dress a number.
    const letters = (/** @type {string} */ value) => value.toLowerCase().replace(/^[\d\s()+-]+$/.test(text) ? /[\s()-]/g : /\s/g, "");
    const held = (/** @type {Screen} */ screen) => screen.evaluate((s, e) => (e instanceof Element ? s.contentOf(e) : ""), field);
    await this.#wait(async (screen) => letters(await held(screen)) === letters(text), "The field did not keep the text.", 0.2);
  }

  /** @param {boolean} on @param {Target} target */
  async switch(on, target) {
    const isSet = (/** @type {Screen} */ screen) => screen.evaluate((s, { locators, on }) => s.find(locators).some((e) => s.stateOf(e).checked === on), { locators: target.locators, on });
    const toggle = await this.#aim(target);
    if (!(await this.#look(isSet))) await toggle.tap();
    await this.#wait(isSet, `${target.name} did not switch.`);
  }

  /** @param {string} option @param {Target} target */
  async choose(option, target) {
    await (await this.#aim(target)).selectOption({ label: option });
    await this.see({ name: target.name, locators: target.locators.map((by) => ({ ...by, value: option })) });
  }

  /** @param {Direction} direction the finger's @param {Target} [target] */
  async swipe(direction, target, distance = 180) {
    const [right, down] = WAYS[direction];
    await this.#gesture("Input.synthesizeScrollGesture", target, { xDistance: right * distance, yDistance: down * 2 * distance, speed: 2000 });
  }

  /** @param {Direction} direction where the content is @param {Target} [target] */
  async scroll(direction, target) {
    await this.swipe(direction, target, -180);
  }

  /** @param {Target} target */
  async scrollTo(target) {
    await this.#reach(target, false);
  }

  async back() {
    await this.beforeAction();
    await this.page.goBack();
  }

  /** @param {string} key */
  async press(key) {
    await this.beforeAction();
    await this.page.keyboard.press(key);
  }

  /** @param {string} url */
  async open(url) {
    await this.beforeAction();
    await this.page.goto(new URL(url, this.#url).href);
  }

  /** @param {boolean} offline */
  async setOffline(offline) {
    await this.page.context().setOffline(offline);
  }

  /** @param {string} name */
  async screenshot(name) {
    await this.page.screenshot({ path: `screenshots/${this.#test}-${name}.png` });
  }

  // Checks

  /** The last action must do what it did when the flow was recorded. @param {string} [label] */
  async expectChange(label) {
    await this.#wait(async (screen) => (await summary(screen)).content !== this.#before?.content, "Nothing changed on the screen.");
    if (label) await this.#wait((screen) => screen.evaluate((s, label) => s.find([{ contains: label }]).length > 0, label), `"${label}" did not appear.`);
  }

  /** @param {Target} target */
  async see(target) {
    // What was there before the last action proves nothing until the app has settled.
    const words = target.locators.map((by) => by.label ?? by.contains ?? "");
    const isStale = words.some((text) => this.#before?.content.toLowerCase().includes(JSON.stringify(text).slice(1, -1).toLowerCase()));
    await this.#wait((screen) => screen.evaluate((s, locators) => s.shows(locators), target.locators), `${target.name} is not visible.`, isStale ? QUIET : 0);
  }

  /** @param {Target} target */
  async notSee(target) {
    const label = target.locators[0].label ?? "";
    const isNew = this.#before && !this.#before.content.includes(label) && !(await this.#look((screen) => screen.evaluate((s, label) => s.saysLoading(label), label)));
    if ((await this.waitGone(target)) && isNew) await this.#fail(`${target.name} came and went.`);
  }

  /** Gives whether it was there meanwhile. @param {Target} target */
  async waitGone(target) {
    let seen = false;
    const isGone = async (/** @type {Screen} */ screen) => {
      const there = await this.#hasTrace(target);
      seen ||= there;
      return !there && !(await summary(screen)).blank;
    };
    await this.#wait(isGone, `${target.name} is on the screen, or the screen is blank or loading.`, QUIET);
    return seen;
  }

  /** @param {Target} target */
  async read(target) {
    await this.settle();
    const found = await this.#reach(target, false);
    return this.#look((screen) => screen.evaluate((s, e) => s.contentOf(e), found));
  }

  /** @param {string} a @param {string} test @param {string} b */
  async check(a, test, b) {
    if (!compare(a, test, b)) await this.#fail(`${test} does not hold for "${a}" and "${b}".`);
  }

  async settle(quiet = QUIET) {
    await this.#wait(async (screen) => !(await summary(screen)).blank, "The screen is blank or still loading.", quiet);
  }

  // Questions, loops and retries

  holds = compare;

  /** @param {Target} target */
  async shows(target) {
    await this.settle();
    return this.#look((screen) => screen.evaluate((s, locators) => s.shows(locators), target.locators));
  }

  /** @param {Target} target */
  async lacks(target) {
    await this.settle();
    return !(await this.#hasTrace(target));
  }

  /** @param {string} times "" for as long as it holds @param {() => Promise<boolean>} holds @param {() => Promise<void>} steps */
  async repeat(times, holds, steps) {
    for (let round = 0; round < count(times || String(MOST_ROUNDS)); round++) {
      if (!(await holds())) return;
      await steps();
    }
    if (!times && (await holds())) await this.#fail(`The condition still holds after ${MOST_ROUNDS} rounds.`);
  }

  /** @param {string} more @param {() => Promise<void>} steps */
  async retry(more, steps) {
    for (let left = count(more); ; left--) {
      try {
        return await steps();
      } catch (error) {
        if (!left || !(error instanceof StepFailed)) throw error;
        console.warn("The step failed, and is tried again.");
      }
    }
  }

  async captureFailure() {
    await this.screenshot("failure").catch(() => {}); // the failure itself matters more
  }

  // Looking and waiting

  /** @template T @param {(screen: Screen) => Promise<T>} ask */
  async #look(ask, frame = this.page.mainFrame()) {
    const screen = await frame.evaluateHandle(readScreen);
    try {
      return await ask(screen);
    } finally {
      await screen.dispose();
    }
  }

  /** @param {Target} target */
  async #hasTrace(target) {
    const inFrames = this.page.frames().map((frame) => this.#look((screen) => screen.evaluate((s, locators) => s.hasTrace(locators), target.locators), frame));
    return (await Promise.all(inFrames)).includes(true);
  }

  /**
   * Looks until a test holds. With a quiet time, it must hold for so long with nothing loading.
   * A look may be tried again, as when the page is replaced under it. An action never is.
   * @param {(screen: Screen) => Promise<boolean>} test @param {string | (() => string)} message
   */
  async #wait(test, message, quiet = 0) {
    let since = Infinity;
    const isLoading = async (/** @type {Screen} */ screen) => this.#requests.size > 0 || (await summary(screen)).loading > (this.#before?.loading ?? 0);
    const poll = async () => {
      const began = Date.now();
      const holds = await this.#look(async (screen) => (await test(screen)) && !(quiet && (await isLoading(screen)))).catch(() => false);
      since = holds ? Math.min(since, began) : Infinity;
      return this.#crash !== undefined || began - since >= quiet * 1000;
    };
    const waiting = expect.poll(poll, { timeout: (this.#timeout + quiet) * 1000, intervals: [50] }).toBe(true);
    await waiting.catch(() => this.#fail(typeof message === "string" ? message : message()));
    if (this.#crash !== undefined) await this.#fail(`The page threw: ${this.#crash}`);
  }

  /** Waits for one match, and brings it into view. A list may have to be scrolled for it to be drawn. @param {Target} target @param {boolean} touch */
  async #reach({ name, locators }, touch) {
    const exists = () => this.#look((screen) => screen.evaluate((s, locators) => s.find(locators).length > 0, locators));
    await this.settle(0.05);
    for (let scrolls = 0, last = ""; scrolls < MOST_SCROLLS && !(await exists()); scrolls++) {
      await this.settle(scrolls ? 0.3 : QUIET);
      const { content } = await this.#look(summary);
      if (content === last || (await exists())) break;
      last = content;
      await this.page.evaluate(() => [...document.querySelectorAll("*")].forEach((e) => e.scrollHeight > e.clientHeight && e.scrollTo({ top: e.scrollHeight })));
    }
    let matches = 0;
    /** @type {import("@playwright/test").ElementHandle<Element> | undefined} */
    let found;
    const isReady = async (/** @type {Screen} */ screen) => {
      const reachable = await screen.evaluateHandle((s, { locators, touch }) => s.find(locators, touch).filter(s.bringIntoView), { locators, touch });
      matches = await reachable.evaluate((all) => all.length);
      found = await reachable.evaluateHandle((all) => all[0]);
      return matches === 1 && (!touch || screen.evaluate((s, e) => s.stateOf(e).enabled, found));
    };
    await this.#wait(isReady, () => `${name} has ${matches} visible matches, and needs one that is enabled.`);
    return /** @type {import("@playwright/test").ElementHandle<Element>} */ (found);
  }

  /** @param {Target} target */
  async #aim(target) {
    const found = await this.#reach(target, true);
    this.#before = await this.#look(summary);
    return found;
  }

  /** Notes the screen that the next checks compare with. */
  async beforeAction() {
    await this.settle(0.05);
    this.#before = await this.#look(summary);
  }

  /** @param {"Input.synthesizeTapGesture" | "Input.synthesizeScrollGesture"} method @param {Target | undefined} target @param {object} details */
  async #gesture(method, target, details) {
    const box = target ? await (await this.#aim(target)).boundingBox() : await this.beforeAction().then(() => ({ x: 0, y: 0, ...this.page.viewportSize() }));
    const session = await this.page.context().newCDPSession(this.page);
    const { x = 0, y = 0, width = 0, height = 0 } = box ?? {};
    await session.send(method, { x: x + width / 2, y: y + height / 2, gestureSourceType: "touch", ...details });
    await session.detach();
  }

  /** @param {string} message @returns {Promise<never>} */
  async #fail(message) {
    await this.captureFailure();
    throw new StepFailed(mask(`${this.#title}: ${message}`));
  }
}

/** @param {Screen} screen */
const summary = (screen) => screen.evaluate((s) => s.summary());

/** @param {string} text */
function count(text) {
  if (!/^\d+$/.test(text)) throw new Error(`"${text}" is not a count.`);
  return Number(text);
}
