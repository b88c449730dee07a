import { chromium } from "@playwright/test";
import { startBuiltServer } from "../tooling/built-server.ts";
import { chromiumPath } from "../tooling/chromium.ts";
import { median, percentile, report } from "./harness.ts";

const FRAMES = 150;
const ROUNDS = 3;
/** A 60 Hz display's clock runs a little either side of 60. */
const SIXTY = 59;

/** Runs in the page: the length of each frame. When scrubbing, the slider jumps somewhere new in every one. */
const timeFrames = (scrubbing: boolean) => `new Promise((resolve) => {
  const slider = document.querySelector(".transport input");
  const setValue = Object.getOwnPropertyDescriptor(HTMLInputElement.prototype, "value").set;
  const times = [];
  requestAnimationFrame(function frame(now) {
    if (${scrubbing}) {
      setValue.call(slider, Math.round(((times.length * 0.618) % 1) * slider.max));
      slider.dispatchEvent(new Event("input", { bubbles: true }));
    }
    if (times.push(now) <= ${FRAMES}) requestAnimationFrame(frame);
    else resolve(times.slice(1).map((time, index) => time - times[index]));
  });
})`;

const server = await startBuiltServer();
const browser = await chromium.launch({ executablePath: chromiumPath() });
try {
  for (const name of ["Unlocked", "SET NX lock"]) {
    const page = await browser.newPage({ viewport: { width: 1366, height: 768 }, locale: "en-US" });
    await page.goto(`${server.url}/?threads=1000`);
    await page.getByRole("button", { name }).click();
    const view = page.locator(".trace:not([data-verdict=incomplete])");
    const events = await view.getAttribute("data-events", { timeout: 120_000 });

    for (const action of ["Playback", "Scrubbing"]) {
      const rounds: number[][] = [];
      for (let round = 0; round < ROUNDS; round++) {
        await page.getByRole("button", { name: "Go to the start" }).click();
        if (action === "Playback") await page.getByRole("button", { name: "Play", exact: true }).click();
        rounds.push(await page.evaluate<number[]>(timeFrames(action === "Scrubbing")));
        if ((await view.getAttribute("data-cursor")) === "0") throw new Error("The cursor did not move");
      }
      const slow = percentile(rounds.flat(), 0.95).toFixed(1);
      report({
        name: `${action}, ${name}, 1,000 threads`,
        value: median(rounds.map((frames) => (1000 * FRAMES) / frames.reduce((sum, ms) => sum + ms))),
        unit: "frames/s",
        target: { atLeast: SIXTY },
        method: `median of ${ROUNDS} × ${FRAMES} frames of headless Chromium at 60 Hz, on ${events} events; p95 frame ${slow} ms`,
      });
    }
    await page.close();
  }
} finally {
  await browser.close();
  await server.stop();
}
