import { readdirSync, readFileSync } from "node:fs";
import { startBuiltServer } from "../tooling/built-server.ts";
import { startCuttingProxy } from "./cutting-proxy.ts";
import { expect, test } from "./fixtures.ts";
import { stepBoard } from "./step-board.ts";

const ASSETS = "dist/web/assets";
/** The Lua library names this copy of its loader, and never fetches it. */
const NEVER_FETCHED = /^redis_lua-.*\.mjs$/;

const button = (page, name) => page.getByRole("button", { name, exact: true });
const section = (page, name) => page.getByRole("banner").getByRole("link", { name });
const forgetFailedRequests = (problems) =>
  expect(problems.splice(0).filter((problem) => !/WebSocket|Failed to load resource/.test(problem))).toEqual(
    [],
  );

/** The arguments of every call of `loadPart` that can be reached from a built script. */
function partsOf(script, seen = new Set()) {
  if (!script.endsWith(".js") || seen.has(script)) return [];
  seen.add(script);
  const calls = readFileSync(`${ASSETS}/${script}`, "utf8").matchAll(/loadPart\(("[^)]+")\)/g);
  const parts = [...calls].map(([, files]) => JSON.parse(`[${files}]`));
  return [...parts, ...parts.flat().flatMap((file) => partsOf(file, seen))];
}

test("the page recovers from a cut before each file that it loads lazily", async ({
  page,
  server,
  problems,
}) => {
  const html = readFileSync("dist/web/index.html", "utf8");
  const built = readdirSync(ASSETS).filter((file) => !file.endsWith(".gz") && !NEVER_FETCHED.test(file));
  const atStart = built.filter((file) => html.includes(file));
  const proxy = await startCuttingProxy(server.url, atStart);
  const verdict = page.getByTestId("search-verdict");
  let loads = 0;
  page.on("load", () => loads++);

  try {
    await page.goto(proxy.url);
    await test.step("a race, Step and a search of a Lua script", async () => {
      await button(page, "Lua atomic").click();
      await expect(button(page, "Continue in Step")).toBeVisible();
      await page.getByRole("tab", { name: "Step" }).click();
      await stepBoard(page).run(1);
      await expect(page.locator(".step-board")).toHaveCSS("display", /grid|flex/);
      await page.getByRole("tab", { name: "Explore" }).click();
      await expect(verdict).toHaveAttribute("data-verdict", "holds");
    });
    await test.step("the playground's sandbox", async () => {
      await section(page, "Playground").click();
      await expect(verdict).toHaveAttribute("data-verdict", "broken");
    });
    await test.step("a room", async () => {
      await section(page, "Workshop").click();
      await button(page, "Open a room").click();
      await expect(page.getByRole("link", { name: "Presenter view" })).toBeVisible();
    });
    await test.step("every other part, asked for as the page or its worker would", async () => {
      const [worker] = page.workers();
      const loadAll = (parts) => Promise.all(parts.map(async (files) => void (await loadPart(...files))));
      await Promise.all([
        page.evaluate(
          loadAll,
          atStart.flatMap((file) => partsOf(file)),
        ),
        worker.evaluate(loadAll, partsOf(worker.url().split("/").at(-1))),
      ]);
    });

    // A file that is loaded in some new way, such as a font or another worker, is named here until a step uses it.
    const recovered = proxy.recovered();
    expect(built.filter((file) => !atStart.includes(file) && !recovered.includes(file))).toEqual([]);
    await expect(page.getByTestId("delay")).toHaveCount(0);
    expect(loads).toBe(1);
    await page.goto("about:blank");
  } finally {
    proxy.close();
  }
  forgetFailedRequests(problems);
});

test("no part imports the worker's entry, which WebKit would then run twice", () => {
  const scripts = readdirSync(ASSETS).filter((file) => file.endsWith(".js"));
  const entry = scripts.find((file) => file.startsWith("start.worker"));
  expect(entry).toBeDefined();
  expect(
    scripts.filter((file) => readFileSync(`${ASSETS}/${file}`, "utf8").includes(`"./${entry}"`)),
  ).toEqual([]);
});

test("what is asked for while the server is dead happens when it is back, and the run stays", async ({
  page,
  problems,
}) => {
  const args = ["--redis", "builtin"];
  let server = await startBuiltServer({ args });
  try {
    await page.goto(`${server.url}/?show=run`);
    await expect(button(page, "Continue in Step")).toBeVisible();
    await page.keyboard.press("Home");
    await server.stop("SIGKILL");

    const saving = page.waitForEvent("download");
    await button(page, "Save trace").click();
    await expect(page.getByTestId("delay")).toContainText("will load by itself");
    await button(page, "中文").click();
    await expect(page.getByTestId("delay")).toContainText("自动加载");

    server = await startBuiltServer({ args, port: new URL(server.url).port });
    await saving;
    await expect(page.locator(".offer").first()).toHaveText(/\p{Script=Han}/u);
    await expect(page.getByTestId("delay")).toHaveCount(0);
    await expect(page.locator(".trace")).toHaveAttribute("data-cursor", "0");
    await page.goto("about:blank");
  } finally {
    await server.stop();
  }
  forgetFailedRequests(problems);
});

test("a page that is older than the server's asks to be reloaded", async ({ page, problems }) => {
  await page.goto("/");
  await page.route("**/assets/Matrix-*", (route) => route.fulfill({ status: 404 }));
  await section(page, "Fault matrix").click();
  await expect(page.getByTestId("delay")).toContainText("has been updated");
  await page.unrouteAll();
  await expect(page.getByTestId("delay")).toHaveCount(0);
  forgetFailedRequests(problems);
});
