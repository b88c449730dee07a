import { expect, test } from "./fixtures.ts";
import { stepBoard } from "./step-board.ts";

test("fails a command that Redis ran, and keeps that in the link", async ({ page }) => {
  await page.goto("/lessons/unlocked?mode=step&threads=2");
  const step = stepBoard(page);
  await step.run(1);
  await step.card(1).getByText("More").click();
  await step.card(1).getByRole("button", { name: "Run SET, but report an error" }).click();
  await expect(step.card(1)).toContainText("Command timed out");
  await page.reload();
  await expect(step.card(1)).toContainText("Command timed out");
  await step.run(2, 2);
  await expect(page.getByText("ran, but failed").first()).toBeVisible();
  await expect(step.status).not.toContainText("Broken");
});

test("drops a connection that watches, and the update is lost", async ({ page }) => {
  await page.goto("/lessons/watch-multi?mode=step&threads=2");
  const step = stepBoard(page);
  await step.run(1, 1);
  await step.card(1).getByText("More").click();
  await step.card(1).getByRole("button", { name: "Drop its connection" }).click();
  await step.run(2, 2, 2, 1, 1, 2);
  await expect(step.status).toContainText("Broken");
  await expect(page.getByText("disconnected").first()).toBeVisible();
});
