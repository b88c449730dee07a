/** The search and Step as a learner meets them: in Chromium, through the built page and its worker. */
import { chromium, type Page } from "@playwright/test";
import { startBuiltServer } from "../tooling/built-server.ts";
import { chromiumPath } from "../tooling/chromium.ts";
import { median, percentile, report } from "./harness.ts";

const SEARCHES = 7;
const ROUNDS = 4;
const FRAME_MS = 16.7;

const server = await startBuiltServer();
const browser = await chromium.launch({ executablePath: chromiumPath() });

async function visit<T>(path: string, use: (page: Page) => Promise<T>): Promise<T> {
  const page = await browser.newPage({ viewport: { width: 1366, height: 768 } });
  await page.goto(server.url + path);
  return use(page).finally(() => page.close());
}

async function searchTimes(threads: number): Promise<number[]> {
  const times: number[] = [];
  while (times.length < SEARCHES) {
    const elapsed = await visit(`/lessons/unlocked?mode=explore&threads=${threads}`, (page) =>
      page.locator("[data-testid=search-verdict][data-complete=true]").getAttribute("data-elapsed"),
    );
    times.push(Number(elapsed));
  }
  return times;
}

/** Runs in the page. Presses each key, and times it until the new position has been laid out. */
async function timeKeys(keys: readonly string[]): Promise<number[]> {
  const board = document.querySelector(".step-board") as HTMLElement;
  const times: number[] = [];
  for (const key of keys) {
    await new Promise((resolve) => setTimeout(resolve, 50));
    const start = performance.now();
    await new Promise((resolve) => {
      new MutationObserver((_, observer) => resolve(observer.disconnect())).observe(board, {
        attributeFilter: ["data-moves"],
      });
      document.body.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));
    });
    document.body.getBoundingClientRect();
    times.push(performance.now() - start);
  }
  return times;
}

async function reportKeys(lesson: string, threads: number, keys: string): Promise<void> {
  const steps: number[] = [];
  const undos: number[] = [];
  await visit(`/lessons/${lesson}?mode=step&threads=${threads}`, async (page) => {
    await page.locator(".thread-card").first().waitFor();
    for (let round = 0; round < ROUNDS; round++) {
      steps.push(...(await page.evaluate(timeKeys, [...keys])));
      undos.push(...(await page.evaluate(timeKeys, [...keys].fill("z"))));
    }
  });
  for (const [name, times] of [
    ["A step", steps],
    ["An undo", undos],
  ] as const) {
    report({
      name: `${name}, ${lesson} with ${threads} threads`,
      value: median(times),
      unit: "ms",
      target: { atMost: FRAME_MS },
      method: `key press to finished layout, worker round trip included; median of ${times.length}, p95 ${percentile(times, 0.95).toFixed(1)} ms`,
    });
  }
}

try {
  report({
    name: "Ten unlocked threads searched in the browser worker",
    value: median(await searchTimes(10)),
    unit: "ms",
    target: { atMost: 100 },
    method: `the search's own clock, counterexample included, in a cold worker; median of ${SEARCHES} page loads`,
  });
  await reportKeys("unlocked", 10, "12345678901234567890");
  await reportKeys("set-nx-lock", 3, "111122223333");
} finally {
  await browser.close();
  await server.stop();
}
