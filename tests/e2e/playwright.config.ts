import { defineConfig } from "@playwright/test";

export default defineConfig({
  outputDir: "../../web/node_modules/.cache/playwright",
  testMatch: process.env.BENCH ? "*.bench.ts" : "*.spec.ts",
  workers: 1,
  retries: process.env.CI ? 1 : 0, // one that needs it is reported as flaky
  timeout: 90_000,
  expect: { timeout: 15_000 },
  reporter: "list",
  use: {
    viewport: { width: 1280, height: 800 },
    actionTimeout: 15_000,
    reducedMotion: "reduce",
    serviceWorkers: "block",
    screenshot: "only-on-failure",
    // Without CHROMIUM, it is the one that Playwright installs.
    launchOptions: { executablePath: process.env.CHROMIUM || undefined },
  },
});
