/** Each feature through each interface, at a usual size and at ten times that, on code that no other benchmark uses. */
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { chromium, type Page } from "@playwright/test";
import type * as Library from "../cli/library.ts";
import type { Trace } from "../engine/trace/trace.ts";
import { startBuiltServer } from "../tooling/built-server.ts";
import { chromiumPath } from "../tooling/chromium.ts";
import { elapsedMs, median, racelab, report } from "./harness.ts";
import { ask, connect } from "./socket.ts";

const RUNS = 3;
const lesson = "oversell";
const FILE = `export default {
  async thread({ redis }) {
    if ((await redis.llen("seats")) < 1) await redis.rpush("seats", "taken");
  },
  check: async ({ redis }) => ((await redis.llen("seats")) > 1 ? "overbooked" : undefined),
};`;

const folder = mkdtempSync(join(tmpdir(), "racelab-bench-"));
const file = join(folder, "seats.ts");
writeFileSync(file, FILE);
const traceFile = (threads: number) => join(folder, `${threads}.trace.json`);
const scheduleOf = (threads: number) =>
  (JSON.parse(readFileSync(traceFile(threads), "utf8")) as Trace).schedule ?? [];

const library: typeof Library = await import(new URL("../dist/node/library.js", import.meta.url).href);
const server = await startBuiltServer();
const browser = await chromium.launch({ executablePath: chromiumPath() });

/** `timed` gives the milliseconds that one use took. */
async function atBothSizes(name: string, usual: number, timed: (size: number) => Promise<number>) {
  for (const size of [usual, 10 * usual]) {
    const times: number[] = [];
    while (times.length < RUNS) times.push(await timed(size));
    const method = `median of ${RUNS}`;
    report({ name: name.replace(/\bN\b/, String(size)), value: median(times), unit: "ms", method });
  }
}

const whole = (action: (size: number) => unknown) => (size: number) => elapsedMs(() => action(size));
const cli = (line: (size: number) => string[]) => whole((size) => racelab(...line(size)));

/** Loads a page that is not timed, then times `action` on it. */
const onPage =
  (path: (size: number) => string, action: (page: Page, size: number) => Promise<unknown>) =>
  async (size: number) => {
    const page = await browser.newPage({ viewport: { width: 1366, height: 768 }, locale: "en-US" });
    await page.goto(server.url + path(size), { waitUntil: "networkidle" });
    return elapsedMs(() => action(page, size)).finally(() => page.close());
  };
const click = (page: Page, name: string) => page.getByRole("button", { name, exact: true }).click();
const shown = (page: Page, selector: string) =>
  page.waitForFunction((wanted) => document.querySelector(wanted), selector, { timeout: 120_000 });
const FINISHED_TRACE = ".trace:not([data-verdict=incomplete])";

async function timeCli(): Promise<void> {
  const searching = (target: string, n: number) => [
    "explore",
    target,
    "--threads",
    `${n}`,
    "--faults",
    "none",
  ];
  await atBothSizes(
    "CLI, run a lesson, N threads",
    10,
    cli((n) => ["run", lesson, "--threads", `${n}`]),
  );
  await atBothSizes(
    "CLI, run a file, N threads",
    10,
    cli((n) => ["run", file, "--threads", `${n}`]),
  );
  await atBothSizes(
    "CLI, run with --html, N threads",
    10,
    cli((n) => ["run", lesson, "--threads", `${n}`, "--html", join(folder, "report.html")]),
  );
  await atBothSizes(
    "CLI, explore a lesson, N threads",
    2,
    cli((n) => [...searching(lesson, n), "--out", traceFile(n)]),
  );
  await atBothSizes(
    "CLI, explore a file, N threads",
    2,
    cli((n) => [...searching(file, n), "--json"]),
  );
  await atBothSizes(
    "CLI, replay, N threads",
    2,
    cli((n) => ["replay", traceFile(n)]),
  );
  await atBothSizes(
    "Library, explore a file, N threads",
    2,
    whole((threads) => library.explore(file, { threads, faults: "none" })),
  );
}

async function timeSocket(): Promise<void> {
  const socket = await connect(server.url);
  const job = { id: 1, lesson };
  await atBothSizes(
    "WebSocket, race, N threads",
    10,
    whole((threads) => ask(socket, { ...job, type: "race", threads }, "finished")),
  );
  await atBothSizes(
    "WebSocket, repeat, N runs",
    100,
    whole((runs) => ask(socket, { ...job, type: "repeat", runs }, "done")),
  );
  await atBothSizes(
    "WebSocket, replay, N threads",
    2,
    whole((threads) =>
      ask(socket, { ...job, type: "replay", threads, schedule: scheduleOf(threads) }, "finished"),
    ),
  );
}

async function timePage(): Promise<void> {
  const home = (threads: number) => `/?threads=${threads}`;
  const inMode = (mode: string) => (threads: number) => `/lessons/${lesson}?mode=${mode}&threads=${threads}`;
  const clicking = (name: string, selector: string) => async (page: Page) => {
    await click(page, name);
    await shown(page, selector);
  };
  await atBothSizes(
    "Page, race to its verdict, N threads",
    10,
    onPage(home, clicking("SET NX lock", FINISHED_TRACE)),
  );
  await atBothSizes(
    "Page, Run 100 times, N threads",
    10,
    onPage(home, async (page) => {
      await click(page, "Run 100 times");
      await page.getByRole("heading", { name: /of 100 live runs/ }).waitFor();
    }),
  );
  await atBothSizes(
    "Page, Step, finish at random, N threads",
    2,
    onPage(inMode("step"), clicking("Finish at random", FINISHED_TRACE)),
  );
  await atBothSizes(
    "Page, Explore, N threads",
    2,
    onPage(inMode("step"), async (page) => {
      await page.getByRole("tab", { name: "Explore" }).click();
      await shown(page, "[data-testid=search-verdict]");
    }),
  );
  for (const threads of [100, 1000])
    racelab("run", "set-nx-lock", "--threads", `${threads}`, "--out", traceFile(threads));
  await atBothSizes(
    "Page, open a trace file and export it as PNG, N threads",
    100,
    onPage(
      () => "/open",
      async (page, threads) => {
        await page.getByLabel("Choose a trace file").setInputFiles(traceFile(threads));
        await Promise.all([page.waitForEvent("download"), click(page, "PNG")]);
      },
    ),
  );
}

try {
  await timeCli();
  await timeSocket();
  await timePage();
} finally {
  await browser.close();
  await server.stop();
  rmSync(folder, { recursive: true });
}
