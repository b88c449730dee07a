import { chromium, type Page } from "@playwright/test";
import { startBuiltServer } from "../tooling/built-server.ts";
import { chromiumPath } from "../tooling/chromium.ts";
import { FIRST_LOAD_BUDGET_KB, firstLoad, kilobytes } from "../tooling/first-load.ts";
import { median, report } from "./harness.ts";

const VISITS = 7;

/** Runs in the page: from the click until the frame that holds the first mark has been painted. */
const TIME_FIRST_MARK = `new Promise((resolve) => {
  addEventListener("click", ({ timeStamp }) => {
    const look = () =>
      document.querySelector("svg.chart .mark")
        ? setTimeout(() => resolve(performance.now() - timeStamp))
        : requestAnimationFrame(look);
    requestAnimationFrame(look);
  }, { capture: true });
})`;

async function firstClickMs(page: Page, url: string, name: string): Promise<number> {
  await page.goto(url, { waitUntil: "networkidle" });
  const [ms] = await Promise.all([
    page.evaluate<number>(TIME_FIRST_MARK),
    page.getByRole("button", { name }).click(),
  ]);
  return ms;
}

const server = await startBuiltServer();
const browser = await chromium.launch({ executablePath: chromiumPath() });
const newPage = () => browser.newPage({ viewport: { width: 1366, height: 768 }, locale: "en-US" });
try {
  const transfers = await firstLoad(await newPage(), server.url);
  report({
    name: "First page load",
    value: kilobytes(transfers),
    unit: "kB",
    target: { atMost: FIRST_LOAD_BUDGET_KB },
    method: `the ${transfers.length} files that the home page fetches before any click, gzipped as served`,
  });

  for (const name of ["Unlocked", "SET NX lock", "Lua atomic"]) {
    const times: number[] = [];
    for (let visit = 0; visit < VISITS; visit++) {
      const page = await newPage();
      times.push(await firstClickMs(page, server.url, name));
      await page.close();
    }
    report({
      name: `Click to first drawn event, ${name}`,
      value: median(times),
      unit: "ms",
      target: { atMost: 100 },
      method: `median of ${VISITS} first clicks, each in a new profile of headless Chromium, until the frame is painted`,
    });
  }
} finally {
  await browser.close();
  await server.stop();
}
