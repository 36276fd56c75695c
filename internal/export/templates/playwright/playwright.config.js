// @ts-check
import { defineConfig } from "@playwright/test";
import { TIMEOUT } from "./support/settings.js";

// Playwright's traces, HTML report and page snapshots would keep what is typed, passwords too.
process.env.PLAYWRIGHT_NO_COPY_PROMPT = "1";

export default defineConfig({
  testDir: "tests",
  timeout: 0, // each step has its own
  workers: 1,
  reporter: "list",
  use: {
    viewport: { width: 390, height: 844 },
    isMobile: true,
    hasTouch: true,
    actionTimeout: TIMEOUT * 1000,
    navigationTimeout: 3 * TIMEOUT * 1000,
    launchOptions: { executablePath: process.env.CHROMIUM_PATH || undefined },
  },
});
