import { defineConfig } from "@playwright/test";

// The tests run against ../dist, so build that first.
const { CHROMIUM, FIREFOX, CI } = process.env;

export default defineConfig({
  testDir: "tests",
  timeout: 180_000,
  expect: { timeout: 15_000 },
  workers: 2,
  forbidOnly: Boolean(CI),
  reporter: "list",
  use: { viewport: { width: 1366, height: 768 } },
  projects: [
    {
      name: "chromium",
      testIgnore: "webkit.spec.ts",
      use: { serviceWorkers: "block", launchOptions: { executablePath: CHROMIUM, args: ["--disable-gpu"] } },
    },
    {
      name: "firefox",
      grep: /@main-path/,
      // This channel drives an ordinary Firefox, rather than Playwright's own build.
      use: { browserName: "firefox", channel: "moz-firefox", launchOptions: { executablePath: FIREFOX } },
    },
    { name: "webkit", testMatch: "webkit.spec.ts" },
  ],
});
