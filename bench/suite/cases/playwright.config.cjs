// @ts-check
/** @type {import('@playwright/test').PlaywrightTestConfig} */
module.exports = {
  testMatch: 'journeys.cjs',
  fullyParallel: true,
  reporter: 'dot',
  use: {
    viewport: { width: 390, height: 844 },
    isMobile: true,
    hasTouch: true,
    locale: 'en-US',
    launchOptions: { executablePath: process.env.ARTEMIS_BROWSER },
  },
};
