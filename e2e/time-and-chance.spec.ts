import { readFileSync } from "node:fs";
import { write } from "./editor.ts";
import { expect, test } from "./fixtures.ts";

const verdict = (page) => page.getByTestId("search-verdict");
const sample = (name) => readFileSync(`cli/verdicts/${name}.mjs`, "utf8");

async function search(page, name) {
  await page.goto("/playground");
  await write(page, sample(name));
}

test("a counterexample's link carries its draws", async ({ page }) => {
  const condition = "The threads draw nearly the same random numbers.";
  await search(page, "chance/random-seat");
  await expect(page.getByTestId("conditions")).toHaveText(condition);
  await page.locator(".counterexample button").click();
  await expect(page.locator(".trace")).toHaveAttribute("data-verdict", "broken");
  await page.reload();
  await expect(page.locator(".trace")).toHaveAttribute("data-verdict", "broken");
  await expect(page.getByTestId("conditions")).toHaveText(condition);
});

test("a sleep does not pass the playground's first verdict", async ({ page }) => {
  await search(page, "time/staggered-sleep");
  await expect(page.getByTestId("conditions")).toHaveText("It needs a thread to be 500 ms late.");
  await expect(page.locator(".command-line")).toContainText("--faults none --late");
});

test("a violation beyond the longest delay is shown, and does not set the verdict", async ({ page }) => {
  await search(page, "time/day-long-key");
  await page.getByLabel("Pause").selectOption("1");
  await expect(verdict(page)).toContainText("would break if a thread were 24 h late");
  await expect(verdict(page)).toHaveAttribute("data-verdict", "holds");
});
