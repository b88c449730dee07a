import { expect, expectAccessible, expectNoSidewaysScroll, test, watchForProblems } from "./fixtures.ts";
import { stepBoard } from "./step-board.ts";

const UNLOCKED = "/lessons/unlocked?mode=step&threads=2";
const LOCKED = "/lessons/set-nx-lock?mode=step&stage=break&threads=2";

test("loses an update by hand, undoes it, and opens its link in a fresh browser", async ({
  page,
  browser,
  problems,
}) => {
  await page.goto(UNLOCKED);
  const step = stepBoard(page);
  await step.run(1, 2, 1);
  await expect(step.card(2)).toContainText("SET balance 100");
  await expect(step.card(2)).toContainText("balance = 200");
  await step.run(2);
  await expect(step.status).toContainText("Broken: a wrong result");
  await expect(page.getByTestId("balance")).toHaveText("100");
  await expectAccessible(page);

  // As on plain http, where there is no clipboard API.
  await page.evaluate(() => {
    Object.defineProperty(navigator, "clipboard", { value: undefined });
    Object.defineProperty(window, "isSecureContext", { value: false });
  });
  await step.button("Copy link").click();
  await expect(step.button("Link copied")).toBeVisible();
  await page.evaluate(() =>
    document.body.appendChild(Object.assign(document.createElement("input"), { id: "paste" })).focus(),
  );
  await page.keyboard.press("ControlOrMeta+v");
  const link = await page.locator("#paste").inputValue();

  await step.click("Undo");
  await expect(step.status).toBeEmpty();
  await expect(step.card(2)).toContainText("SET balance 100");

  const fresh = await browser.newPage();
  watchForProblems(fresh, problems);
  await fresh.goto(link);
  await stepBoard(fresh).expectMoves(4);
  await expect(stepBoard(fresh).status).toContainText("Broken");
  await fresh.close();
});

test("takes digits as fast as they come, redoes, and branches from the timeline's cursor", async ({
  page,
}) => {
  await page.goto(UNLOCKED);
  const step = stepBoard(page);
  await step.expectMoves(0);
  await page.keyboard.type("1212zzy");
  await expect(page).toHaveURL(/steps=1\.r0r1r0\./);
  await page.keyboard.press("Home");
  await step.expectMoves(0);
  await page.keyboard.press("ArrowRight");
  await step.expectMoves(1);
  await page.keyboard.type("122");
  await expect(page).toHaveURL(/steps=1\.r0r0r1r1\./);
  await expect(step.status).toContainText("This order ended well");
  await expect(step.button("Redo")).toBeDisabled();
});

test("breaks the lock with a pause on a phone, and real Redis confirms it", async ({ page }) => {
  await page.setViewportSize({ width: 390, height: 844 });
  await page.goto(LOCKED);
  const step = stepBoard(page);
  await step.run(1, 1);
  await expect(step.card(2)).toContainText("would fail now");
  await step.click("T1: Pause");
  await expect(step.button("T2: Pause")).toHaveCount(0);
  await step.click(/^Let .* pass/);
  await step.run(2);
  await expect(step.status).toContainText("Broken: two threads inside one lock");
  await expectNoSidewaysScroll(page);
  await expectAccessible(page);

  await step.click("Finish at random");
  await step.button("Replay on Redis").click();
  await expect(page.getByTestId("replay")).toContainText(/(Redis|Valkey) [\d.]+ confirms it/);
});

test("shows the shortest way to break a lesson, or says that there is none", async ({ page }) => {
  await page.emulateMedia({ reducedMotion: "reduce" });
  await page.goto("/lessons/lua-atomic?mode=step&threads=2");
  const step = stepBoard(page);
  await step.button("Show me").click();
  await expect(step.status).toContainText("That was the shortest way");
  await expect(page).toHaveURL(/steps=1\.[^.]*l\d/);

  await page.goto("/lessons/oversell?variant=guarded-script&mode=step&stage=break");
  await step.button("Show me").click();
  await expect(step.status).toContainText("There is nothing to show");
});

test("continues a live run differently", async ({ page }) => {
  await page.emulateMedia({ reducedMotion: "reduce" });
  await page.goto("/lessons/unlocked?mode=race&show=run&threads=3");
  const takeOver = page.getByRole("button", { name: "Continue in Step" });
  await expect(takeOver).toBeVisible();
  await page.keyboard.press("Home");
  await page.keyboard.press("ArrowRight");
  await takeOver.click();
  const step = stepBoard(page);
  await step.expectMoves(1);
  await step.click("Finish at random");
  await step.expectMoves(6);
});
