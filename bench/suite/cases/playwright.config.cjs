// @ts-check
/** @type {import('@playwright/test').PlaywrightTestConfig} */
module.exports = {
  testMatch: 'journeys.cjs',
  fullyParallel: true,
  reporter: 'dot',
  timeout: 300_000,
  expect: { timeout: 60_000 },
  use: {
    viewport: { width: 390, height: 844 },
    isMobile: true,
    hasTouch: true,
    locale: 'en-US',
    launchOptions: { executablePath: process.env.ARTEMIS_BROWSER },
  },
};
