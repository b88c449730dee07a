import { chromium } from "@playwright/test";
import { startBuiltServer } from "../tooling/built-server.ts";
import { chromiumPath } from "../tooling/chromium.ts";
import { median, report } from "./harness.ts";

const server = await startBuiltServer();
const browser = await chromium.launch({ executablePath: chromiumPath() });
try {
  const page = await browser.newPage();
  for (const [lesson, faults] of [
    ["unlocked", "none"],
    ["set-nx-lock", "pause"],
  ]) {
    await page.goto(`${server.url}/playground?lesson=${lesson}&threads=3&faults=${faults}`);
    await page.getByTestId("search-verdict").waitFor();
    await page.locator(".cm-content").click();
    await page.keyboard.press("ControlOrMeta+End");
    const times: number[] = [];
    for (let edit = 0; edit < 7; edit++) {
      await page.evaluate(`void (window.timing = new Promise((resolve) => {
        const verdict = () => document.querySelector("[data-testid=search-verdict]");
        const old = verdict();
        let typed;
        addEventListener("keydown", () => (typed = performance.now()), { once: true, capture: true });
        const look = () => (verdict() && verdict() !== old ? resolve(performance.now() - typed) : requestAnimationFrame(look));
        look();
      }))`);
      await page.keyboard.press("Enter");
      times.push(await page.evaluate<number>("window.timing"));
    }
    report({
      name: `edit to verdict, ${lesson}, 3 threads, faults: ${faults}`,
      value: median(times),
      unit: "ms",
      target: { atMost: 500 },
      method: "key press to the frame with the new verdict, the 200 ms pause in typing included; median of 7",
    });
  }
} finally {
  await browser.close();
  await server.stop();
}
