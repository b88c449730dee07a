import { spawnSync } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { expect, expectAccessible, test } from "./fixtures.ts";

const MARKUP = "</script><!--<img src=x onerror=document.title='ran'>";

const SCENARIO = `export default {
  async thread({ redis }) {
    await redis.incr(${JSON.stringify(MARKUP)});
  },
  check: async ({ redis }) => (Number(await redis.get(${JSON.stringify(MARKUP)})) > 2 ? ${JSON.stringify(MARKUP)} : undefined),
};`;

function reportOf(...args) {
  const path = test.info().outputPath("report.html");
  // Playwright forces colour, and Node warns on stderr if NO_COLOR is set as well.
  const env = { ...process.env, FORCE_COLOR: undefined };
  const { stderr } = spawnSync(process.execPath, ["dist/node/cli.js", ...args, "--json", "--html", path], {
    env,
  });
  expect(String(stderr)).toBe("");
  return pathToFileURL(path).href;
}

test("a search's report opens on its counterexample, loads nothing, and keeps text as text", async ({
  page,
}) => {
  mkdirSync(test.info().outputDir, { recursive: true });
  const file = test.info().outputPath("views.js");
  writeFileSync(file, SCENARIO);
  const requests = [];
  page.on("request", (request) => requests.push(request.url()));
  const url = reportOf("explore", file);
  await page.goto(url);

  const trace = page.locator(".trace");
  await expect(trace).toHaveAttribute("data-verdict", "broken");
  await expect(trace).toContainText(MARKUP);
  await expect(page.locator("main")).toContainText("await redis.incr(");
  await expect(page.locator("img")).toHaveCount(0);
  await page.keyboard.press("Home");
  await expect(trace).toHaveAttribute("data-cursor", "0");
  await expectAccessible(page);

  await page.getByRole("button", { name: "Holds · no faults" }).click();
  await expect(page.getByTestId("search-verdict")).toHaveAttribute("data-verdict", "holds");
  await expect(trace).toHaveCount(0);
  expect(requests).toEqual([url]);
});

test("a lesson's live run makes a report with its source", async ({ page }) => {
  await page.goto(reportOf("run", "lua-atomic", "--redis", "builtin"));
  await expect(page.locator(".trace")).toHaveAttribute("data-verdict", "holds");
  await expect(page.locator("main")).toContainText("redis.eval");
});

const THROWS = `${"\n".repeat(80)}export default {
  threads: 2,
  async thread({ redis }) {
    try {
      if ((await redis.incr("n")) === 2)
        throw new Error("second");
    } finally {
      await redis.get("n");
    }
  },
  check() {},
};`;

test("a report points at the line that threw, and shows violations that are not judged", async ({ page }) => {
  mkdirSync(test.info().outputDir, { recursive: true });
  const file = test.info().outputPath("throws.js");
  writeFileSync(file, THROWS);
  for (const args of [
    ["explore", file, "--faults", "none"],
    ["run", file, "--redis", "builtin"],
  ]) {
    await page.goto(reportOf(...args));
    await expect(page.locator(".source-line[data-highlight=bad]")).toHaveText(/throw new Error/);
    await expect(page.getByTestId("redis-state")).toBeVisible();
    await expect(page.locator(".source-line[data-highlight=bad]")).toBeInViewport();
  }

  await page.goto(
    reportOf("explore", "fencing", "--variant", "read-and-write", "--threads", "2", "--faults", "pause=1"),
  );
  await expect(page.getByTestId("search-verdict")).toHaveAttribute("data-verdict", "holds");
  await expect(
    page.getByRole("button", { name: /two threads inside one lock.*not part of this verdict/ }),
  ).toBeVisible();
  await expect(page.getByTestId("sentence")).toContainText("were both inside");
});
