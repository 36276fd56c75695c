// @ts-check
// What the Playwright scripts share. Each is run as `node SCRIPT URL`, with
// playwright-core on NODE_PATH and the browser at ARTEMIS_BROWSER.
import { createRequire } from 'node:module';

/** @import { Locator, Page } from 'playwright-core' */
/** @typedef {Parameters<Page['getByRole']>} ByRole */
/**
 * @typedef {object} Phone
 * @property {Page} page
 * @property {(words: string | RegExp) => Locator} text
 * @property {(role: ByRole[0], name?: string | RegExp, options?: ByRole[1]) => Locator} role
 * @property {(words: string | RegExp) => Promise<void>} see
 * @property {(words: string | RegExp) => Promise<void>} notSee
 */

/** @type {typeof import('playwright-core')} */
const { chromium } = createRequire(import.meta.url)('playwright-core');

/** Opens the app on a phone-sized touch screen and runs the steps. @param {(phone: Phone) => Promise<void>} steps */
export async function onPhone(steps) {
  const browser = await chromium.launch({ executablePath: process.env.ARTEMIS_BROWSER });
  try {
    const page = await browser.newPage({
      viewport: { width: 390, height: 844 },
      isMobile: true,
      hasTouch: true,
      locale: 'en-US',
    });
    page.setDefaultTimeout(10_000);
    await page.goto(process.argv[2]);

    /** @type {Phone['text']} */
    const text = (words) => page.getByText(words, { exact: true }).filter({ visible: true });
    await steps({
      page,
      text,
      role: (role, name, options) => page.getByRole(role, { name, exact: true, ...options }),
      see: (words) => text(words).first().waitFor(),
      notSee: (words) => text(words).first().waitFor({ state: 'hidden' }),
    });
  } finally {
    await browser.close();
  }
}
