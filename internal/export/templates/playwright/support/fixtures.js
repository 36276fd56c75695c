// @ts-check
import { test as base } from "@playwright/test";
import { App, StepFailed } from "./app.js";
import { mask, Variables } from "./variables.js";

/** @typedef {(app: App, v: Variables) => Promise<void>} Steps */

/** @type {import("@playwright/test").Fixtures<{ app: App, v: Variables }, {}, import("@playwright/test").PlaywrightTestArgs>} */
const fixtures = {
  app: async ({ page }, use, info) => {
    const app = new App(page);
    await use(app);
    for (const error of info.errors) {
      // A step that fails has taken its own picture.
      if (!error.message?.includes(StepFailed.name)) await app.captureFailure();
      error.message &&= mask(error.message);
      error.stack &&= mask(error.stack);
    }
  },
  v: async ({}, use) => use(Variables.atStart()),
};

export const test = base.extend(fixtures);
