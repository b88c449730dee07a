import { defineConfig } from "@playwright/test";

export default defineConfig({
  testMatch: "*.pass.ts",
  outputDir: "../../test-results/other-browsers",
  workers: 1,
  timeout: 120_000,
  expect: { timeout: 30_000 },
  forbidOnly: true,
  reporter: "list",
  projects: [{ name: "Firefox" }, { name: "WebKit" }],
});
