import { defineConfig } from "@playwright/test";

export default defineConfig({
  testMatch: "*.pass.ts",
  outputDir: "../../test-results/other-browsers",
  workers: 1,
  timeout: 240_000,
  expect: { timeout: 90_000 },
  forbidOnly: true,
  reporter: "list",
  projects: [{ name: "Firefox" }, { name: "WebKit" }],
});
