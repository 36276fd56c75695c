// What the Playwright scripts share. Each is run as `node SCRIPT URL`, with
// playwright-core on NODE_PATH and the browser at ARTEMIS_BROWSER.
import { createRequire } from 'node:module';

const { chromium } = createRequire(import.meta.url)('playwright-core');

// onPhone opens the app on a phone-sized touch screen and runs the steps.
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
