import { defineConfig } from "@playwright/test";
import { chromiumPath } from "./tooling/chromium.ts";

export default defineConfig({
  testDir: "e2e",
  workers: 2,
  timeout: 90_000,
  expect: { timeout: 20_000 },
  forbidOnly: true,
  reporter: "list",
  use: {
    viewport: { width: 1366, height: 768 },
    locale: "en-US",
    launchOptions: { executablePath: chromiumPath() },
  },
});
