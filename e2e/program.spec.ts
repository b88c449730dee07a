import { spawnSync } from "node:child_process";
import { mkdirSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { expect, expectAccessible, test } from "./fixtures.ts";
import { stepBoard } from "./step-board.ts";

test("a real program's counterexample opens as a report, and can be stepped from its trace", async ({
  page,
}) => {
  mkdirSync(test.info().outputDir, { recursive: true });
  const [trace, report] = ["lost.trace.json", "report.html"].map((name) => test.info().outputPath(name));
  const program = [process.execPath, "runtime/program/fixtures/process.mjs", "unlocked"];
  const options = [
    "--setup",
    "SET balance 200",
    "--expect",
    "GET balance = 0",
    "--out",
    trace,
    "--html",
    report,
  ];
  expect(
    spawnSync(process.execPath, ["dist/node/cli.js", "explore", ...options, "--", ...program]).status,
  ).toBe(1);

  await page.goto(pathToFileURL(report).href);
  await expect(page.getByTestId("search-verdict")).toContainText("a run of the real program");
  await expect(page.locator(".trace")).toHaveAttribute("data-verdict", "broken");

  await page.goto("/open");
  await page.getByLabel("Choose a trace file").setInputFiles(trace);
  await page.getByRole("button", { name: "Step through what was learned" }).click();
  const board = stepBoard(page);
  await board.expectMoves(0);
  await board.run(1, 1, 2, 2);
  await expect(page.locator(".trace")).toHaveAttribute("data-verdict", "holds");
  await board.click("Start over");
  await board.run(1, 2, 1, 2);
  await expect(page.locator(".trace")).toHaveAttribute("data-verdict", "broken");
  await expectAccessible(page);
});
