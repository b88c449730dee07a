import { startBuiltServer } from "../tooling/built-server.ts";
import { startRedis } from "../tooling/redis-server.ts";
import { expect, expectAccessible, expectNoSidewaysScroll, test } from "./fixtures.ts";

test.use({ contextOptions: { reducedMotion: "reduce" } });

const button = (page, name) => page.getByRole("button", { name, exact: true });
const balance = (page) => page.getByTestId("balance");
const trace = (page) => page.locator(".trace");

/** Far longer than ten threads need for their reads, so that the unlocked race is always lost. */
const WORK = "work=300";

test("each of the three buttons races ten threads and charts them", async ({ page }) => {
  await page.goto(`/?${WORK}`);
  await expect(page.getByRole("heading", { level: 1 })).toHaveText(
    "10 threads each take 100 from 1,000. What is left?",
  );
  await expect(page.getByTestId("backend")).toContainText(/(Redis|Valkey) \d/);
  await expectAccessible(page);

  await button(page, "Unlocked").click();
  await expect(trace(page)).toHaveAttribute("data-verdict", "broken");
  await expect(balance(page)).toHaveText(/^[1-9]00$/);
  await expect(page.getByTestId("sentence")).toContainText("read");
  await expect(page.locator("svg.chart .mark", { hasText: /GET|SET/ })).toHaveCount(20);
  await expectAccessible(page);

  await page.getByLabel("Work time").fill("");
  for (const name of ["SET NX lock", "Lua atomic"]) {
    await button(page, name).click();
    await expect(button(page, name)).toHaveAttribute("aria-current", "true");
    await expect(page.locator("[aria-busy=true]")).toHaveCount(0);
    await expect(trace(page)).toHaveAttribute("data-verdict", "holds");
    await expect(balance(page)).toHaveText("0");
    await expect(page.locator("svg.chart").first()).toContainText("T10");
  }
});

test("the address keeps the settings through back, forward and reload", async ({ page }) => {
  await page.goto("/");
  await button(page, "Lua atomic").click();
  await button(page, "More").click();
  await page.getByLabel("Amount").fill("30");
  await page.keyboard.press("Enter");
  await expect(balance(page)).toHaveText("700");
  await page.goBack();
  await expect(balance(page)).toHaveText("0");
  await page.goForward();
  await page.reload();
  await expect(balance(page)).toHaveText("700");
  await expect(page.getByLabel("Amount")).toHaveValue("30");
});

test("a value out of range is named, and nothing runs with it", async ({ page }) => {
  await page.goto("/?jitter=lots");
  await expect(page.getByRole("alert")).toContainText("jitter=lots");
  await page.getByLabel("Threads").fill("1001");
  await button(page, "Unlocked").click();
  await expect(page.getByText("Threads must be a whole number from 1 to 1,000.")).toBeVisible();
  await expect(page.getByLabel("Threads")).toBeFocused();
  expect(page.url()).not.toContain("show=");

  await page.goto("/lessons/no-such-lesson");
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("There is no page at this address");
});

test("a long race is drawn as it streams, and can be cancelled", async ({ page }) => {
  await page.goto("/?lesson=set-nx-lock&work=1500&threads=20&show=run");
  await expect(page.locator("svg.chart .mark").first()).toBeVisible();
  await button(page, "Cancel").click();
  await expect(page.getByText("Cancelled.")).toBeVisible();
  await expect(trace(page)).toHaveAttribute("data-verdict", "incomplete");
  await expect(button(page, "Play")).toBeVisible();
});

test("Compare all shows the three side by side", async ({ page }) => {
  await page.goto("/");
  await button(page, "Compare all").click();
  const column = (name) => page.getByRole("region", { name, exact: true });
  await expect(column("Lua atomic")).toContainText(/Commands sent\s*10Waiting/);
  await expect(column("Unlocked")).toContainText(/Commands sent\s*20Waiting/);
  await expect(balance(column("SET NX lock"))).toHaveText("0");
  await expectAccessible(page);
});

test("a bar of the histogram opens a run that ended there", async ({ page }) => {
  await page.goto("/?jitter=2");
  await button(page, "Run 100 times").click();
  await expect(page.getByRole("heading", { name: /of 100 live runs/ })).toBeVisible();
  const bars = page.locator(".histogram button:enabled");
  const labels = await bars.evaluateAll((all) => all.map((bar) => bar.ariaLabel.match(/\d+/g).map(Number)));
  expect(labels.reduce((sum, [, runs]) => sum + runs, 0)).toBe(100);
  await bars.first().click();
  await expect(balance(page)).toHaveText(String(labels[0][0]));
  await expectAccessible(page);
});

test("the bars agree with the heading, and each opens a run with its own verdict", async ({ page }) => {
  await page.goto("/lessons/set-nx-lock?threads=4&lease=2&jitter=1&show=repeat");
  const heading = await page.getByRole("heading", { name: /of 100 live runs/ }).innerText();
  let wrongRuns = 0;
  for (const bar of await page.locator(".histogram button:enabled").all()) {
    const [, runs, verdict] = /: (\d+) runs? (.*)/.exec(await bar.getAttribute("aria-label"));
    if (verdict === "wrong") wrongRuns += Number(runs);
    await bar.click();
    const expected = { right: "holds", wrong: "broken", "no verdict": "incomplete" }[verdict];
    await expect(page.locator(".trace")).toHaveAttribute("data-verdict", expected);
  }
  expect(heading).toContain(`${wrongRuns || "None"} of 100`);
});

test("the keyboard alone starts a race, plays it and changes mode", async ({ page }) => {
  await page.goto("/");
  await button(page, "Lua atomic").press("Enter");
  await expect(balance(page)).toHaveText("0");
  await page.keyboard.press("Home");
  await expect(balance(page)).toHaveText(/^1,?000$/);
  await page.getByLabel("Jitter").press("PageDown");
  await expect(balance(page)).toHaveText("900");
  await page.getByLabel("Jitter").blur();

  await page.keyboard.press("?");
  await expect(page.getByRole("dialog")).toContainText("Play or pause");
  await page.keyboard.press("Escape");
  await page.getByRole("tab", { name: "Race" }).press("ArrowRight");
  await expect(page.getByRole("tabpanel", { name: "Step" })).toBeVisible();
});

test("a lost connection is reported, and racing resumes when the server is back", async ({
  page,
  problems,
}) => {
  let server = await startBuiltServer();
  try {
    await page.goto(`${server.url}/?lesson=lua-atomic`);
    await expect(page.getByTestId("backend")).toContainText(/(Redis|Valkey) \d/);
    await expect(button(page, "Lua atomic")).toBeVisible();
    await page.waitForLoadState("networkidle");
    await server.stop();
    await expect(page.getByTestId("backend")).toContainText("Server unreachable");
    await button(page, "Lua atomic").click();
    await expect(page.getByRole("alert")).toContainText("The connection to the server was lost");

    server = await startBuiltServer({ port: new URL(server.url).port });
    await expect(page.getByRole("alert")).toContainText("is back");
    await button(page, "Try again").click();
    await expect(balance(page)).toHaveText("0");
    await page.goto("about:blank");
  } finally {
    await server.stop();
  }
  expect(problems.splice(0).filter((problem) => !/WebSocket|ERR_CONNECTION_REFUSED/.test(problem))).toEqual(
    [],
  );
});

test("a race fails visibly when Redis dies, and the next works once it is back", async ({ page }) => {
  let redis = await startRedis();
  const server = await startBuiltServer({ args: ["--redis", redis.url] });
  try {
    await page.goto(`${server.url}/?lesson=set-nx-lock&work=1500&threads=20&show=run`);
    await expect(page.locator("svg.chart .mark").first()).toBeVisible();
    await redis.kill();
    await expect(page.getByRole("alert")).toHaveText(/^Redis cannot be reached[^:]*Try again$/);
    await expect(page.getByTestId("backend")).toContainText("Redis unreachable");
    await expect(trace(page)).toHaveAttribute("data-verdict", "incomplete");

    redis = await startRedis(redis.port);
    await expect(page.getByTestId("backend")).toContainText(/(Redis|Valkey) \d/);
    await page.getByLabel("Work time").fill("");
    await page.keyboard.press("Enter");
    await expect(trace(page)).toHaveAttribute("data-verdict", "holds");
    await page.goto("about:blank");
  } finally {
    await server.stop();
    await redis.kill();
  }
});

test.describe("on a Chinese phone in the dark", () => {
  test.use({ viewport: { width: 390, height: 844 }, locale: "zh-CN", colorScheme: "dark" });

  test("the race fits, and a change of language and theme is remembered", async ({ page }) => {
    await page.goto("/");
    await button(page, "不加锁").click();
    await expect(page.getByTestId("sentence")).toHaveText(/\p{Script=Han}/u);
    await expectNoSidewaysScroll(page);
    await expectAccessible(page);

    await button(page, "切换浅色或深色").click();
    await button(page, "EN").click();
    await page.reload();
    await expect(button(page, "Unlocked")).toBeVisible();
    await expect(page.locator("html")).toHaveAttribute("data-theme", "light");
    await expectNoSidewaysScroll(page);
  });
});
