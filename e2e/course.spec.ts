import { readFileSync } from "node:fs";
import { COURSE } from "../lessons/course.ts";
import { expect, expectAccessible, expectNoSidewaysScroll, test } from "./fixtures.ts";

test.use({ contextOptions: { reducedMotion: "reduce" } });

const button = (page, name) => page.getByRole("button", { name, exact: true });
const guide = (page) => page.getByRole("region", { name: "Guide" });

test("a lesson runs from the prediction to the next lesson, and is remembered", async ({ page }) => {
  await page.goto("/lessons");
  await page.getByRole("link", { name: /^Start/ }).click();
  await page.getByLabel("Work time").fill("300");
  await button(page, "Exactly what is due").click();
  await expect(guide(page)).toContainText("Not this time");
  await expect(guide(page).locator(".happened")).toContainText("deductions go missing");
  await expectAccessible(page);

  await button(page, "Break it by hand").click();
  await button(page, "Show hint 1 of 2").click();
  await button(page, "Show hint 2 of 2").click();
  await expect(guide(page)).toContainText("Hint 2.");
  for (const [moves, thread] of ["1", "2", "1", "2"].entries()) {
    await expect(page.locator(".step-board")).toHaveAttribute("data-moves", String(moves));
    await expect(guide(page)).not.toContainText("You broke it");
    await page.keyboard.press(thread);
  }
  await expect(guide(page)).toContainText("You broke it");

  await button(page, "Read why").click();
  await expect(guide(page)).toContainText(/In production.*In Java/);
  await expect(page.locator(".trace")).toHaveAttribute("data-verdict", "broken");

  await button(page, "See the fix").click();
  await expect(guide(page).locator("ins", { hasText: '"NX"' })).toBeVisible();
  await expect(page.getByTestId("balance")).toHaveText("0");
  await expectAccessible(page);

  await button(page, "Search the fix").click();
  await expect(guide(page)).toContainText("Yes, for 2 threads");
  await page.getByRole("link", { name: /^Next/ }).click();
  await expect(page.getByRole("heading", { level: 1 })).toContainText("Lesson 2");

  await page.goto("/lessons");
  await expect(page.getByText(`1 of ${COURSE.length} finished`)).toBeVisible();
});

test("saved progress opens on a phone, and can be forgotten", async ({ page }) => {
  const saved = readFileSync("web/course/fixtures/progress.v1.json", "utf8");
  await page.addInitScript((text) => localStorage.setItem("racelab.progress", text), saved);
  await page.setViewportSize({ width: 390, height: 844 });
  await page.goto("/lessons");
  await expect(page.getByRole("link", { name: /^Continue/ })).toHaveAttribute("href", "/lessons/set-nx-lock");
  await expectAccessible(page);
  await expectNoSidewaysScroll(page);
  page.on("dialog", (dialog) => dialog.accept());
  await button(page, "Forget my progress").click();
  await expect(page.getByRole("link", { name: /^Start/ })).toBeVisible();
});

test("Race says which fault it injects, and can leave it out", async ({ page }) => {
  await page.goto("/lessons/retry-twice?show=run");
  await expect(page.getByTestId("race-notes")).toContainText("loses the reply");
  await expect(page.getByTestId("balance")).toHaveText(/^[-−]100$/);
  await page.getByLabel("Inject a fault").uncheck();
  await expect(page.getByTestId("balance")).toHaveText("0");
});

test("every lesson opens in every mode", async ({ page }) => {
  test.slow();
  await page.goto("/lessons");
  for (const [, id] of COURSE) {
    await test.step(id, async () => {
      await page.locator(`.lesson-card[href="/lessons/${id}"]`).click();
      await button(page, "Just show me").click();
      await expect(page.locator(".chart .mark").first()).toBeVisible();
      await page.getByRole("tab", { name: "Step" }).click();
      await expect(page.locator(".step-board")).toBeVisible();
      await page.getByRole("tab", { name: "Explore" }).click();
      await expect(page.getByTestId("search-verdict")).toHaveAttribute("data-verdict", "broken");
      await page.getByRole("link", { name: "Lessons", exact: true }).click();
    });
  }
});

for (const viewport of [
  { width: 390, height: 844 },
  { width: 1366, height: 768 },
]) {
  test(`at ${viewport.width} px, each stage keeps its evidence on the screen`, async ({ page }) => {
    const chart = page.locator(".chart-box");
    await page.setViewportSize(viewport);
    await page.goto("/lessons/set-nx-lock");
    await button(page, "Just show me").click();
    await expect(page.locator(".trace")).toHaveAttribute("data-verdict", "holds");
    await expect(chart).toBeInViewport({ ratio: 0.99 });
    await expect(page.getByRole("list", { name: "Key to the chart" })).toContainText("inside the lock");

    await button(page, "Break it by hand").click();
    await expect(button(page, "Watch (done)")).toBeVisible();
    await button(page, "Show me").click();
    await expect(page.getByTestId("step-status")).toContainText("Run the threads on");
    await expect(chart).toBeInViewport({ ratio: 0.99 });
    await expect(page.locator(".thread-cards")).toBeInViewport({ ratio: 0.99 });
    await expect(page.locator('.source-line[data-marked="bad"]')).toContainText('"NX"');

    await button(page, "Read why").click();
    await button(page, "See the fix").click();
    if (viewport.width > 1280) await expect(chart).toBeInViewport({ ratio: 0.99 });
    const diff = page.locator(".diff");
    expect(await diff.evaluate((box) => box.scrollWidth - box.clientWidth)).toBe(0);
    await button(page, "Search the fix").click();
    await expect(guide(page)).toBeInViewport({ ratio: 0.99 });
    await expectNoSidewaysScroll(page);
  });
}
