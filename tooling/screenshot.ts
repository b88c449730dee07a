/** Retakes the README's picture from a real race. Run `npm run build` first. */
import { chromium } from "@playwright/test";
import { startBuiltServer } from "./built-server.ts";
import { chromiumPath } from "./chromium.ts";

const server = await startBuiltServer();
const browser = await chromium.launch({ executablePath: chromiumPath() });
try {
  const page = await browser.newPage({
    viewport: { width: 1366, height: 768 },
    locale: "en-US",
    reducedMotion: "reduce",
  });
  await page.goto(server.url);
  await page.getByRole("button", { name: "Unlocked" }).click();
  await page.getByRole("button", { name: "Continue in Step" }).waitFor();
  await page.mouse.move(0, 0);
  await page.screenshot({ path: "docs/images/race.png" });
} finally {
  await browser.close();
  await server.stop();
}
