import { defineConfig } from "@playwright/test";

// The tests run against ../dist, so build that first.
const { CHROMIUM, CI } = process.env;

export default defineConfig({
  testDir: "tests",
  timeout: 180_000,
  expect: { timeout: 15_000 },
  workers: 1,
  forbidOnly: Boolean(CI),
  reporter: "list",
  use: {
    viewport: { width: 1366, height: 768 },
    serviceWorkers: "block",
    launchOptions: { executablePath: CHROMIUM },
  },
});
