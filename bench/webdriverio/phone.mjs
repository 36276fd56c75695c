// @ts-check
// What the WebdriverIO scripts share. Each is run as `node SCRIPT URL`, with webdriverio on
// NODE_PATH, the browser at ARTEMIS_BROWSER and its driver at CHROMEDRIVER.
import { createRequire } from 'node:module';

/**
 * The little of an element that the scripts use.
 * @typedef {object} Element
 * @property {() => Promise<void>} click
 * @property {(text: string) => Promise<void>} setValue
 * @property {() => Promise<string>} getValue
 * @property {() => Promise<boolean>} isSelected
 * @property {() => Promise<void>} scrollIntoView
 * @property {(options?: {reverse: boolean}) => Promise<void>} waitForDisplayed
 * @property {() => Promise<void>} waitForClickable
 */
/**
 * @typedef {object} Phone
 * @property {(selector: string) => Element} find
 * @property {(selector: string) => Promise<void>} tap
 * @property {(selector: string) => Promise<void>} see
 * @property {(selector: string) => Promise<void>} notSee
 * @property {() => Promise<void>} back
 */

const { remote } = createRequire(import.meta.url)('webdriverio');

/** Selects the last element that has these words itself. @param {string} words */
export const text = (words) => `(//body//*[not(self::script)][text()[normalize-space()="${words}"]])[last()]`;

/** Opens the app on a phone-sized touch screen and runs the steps. @param {(phone: Phone) => Promise<void>} steps */
export async function onPhone(steps) {
  const browser = await remote({
    logLevel: 'error', waitforTimeout: 10_000,
    capabilities: {
      browserName: 'chrome',
      'wdio:chromedriverOptions': { binary: process.env.CHROMEDRIVER },
      'goog:chromeOptions': {
        binary: process.env.ARTEMIS_BROWSER, args: ['--headless', '--no-sandbox', '--disable-gpu', '--lang=en-US'],
        mobileEmulation: { deviceMetrics: { width: 390, height: 844, pixelRatio: 1, touch: true } },
      },
    },
  });
  /** @type {Phone['find']} */
  const find = (selector) => browser.$(selector);
  try {
    await browser.url(process.argv[2]);
    await steps({
      find,
      tap: async (selector) => {
        await find(selector).waitForClickable();
        await find(selector).click();
      },
      see: (selector) => find(selector).waitForDisplayed(),
      notSee: (selector) => find(selector).waitForDisplayed({ reverse: true }),
      back: () => browser.back(),
    });
  } finally {
    await browser.deleteSession();
  }
}
