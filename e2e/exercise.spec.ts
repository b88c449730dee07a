import { sourceOf } from "../web/exercise/fixtures/submissions.ts";
import { write } from "./editor.ts";
import { expect, expectAccessible, test } from "./fixtures.ts";

test("an exercise names the case that failed, and shows it in Step", async ({ page }) => {
  const mark = page.getByTestId("mark");
  await page.goto("/playground?exercise=unlocked");
  await page.getByText("Hint", { exact: true }).click();
  await expect(page.getByText("take a lock first")).toBeVisible();

  const code = sourceOf("unlocked", "default").replace("bank()", "bank({ amount: 0 })");
  await write(page, code.replace("work }) {", "work, id }) { await work(id * 100);"));
  await expect(mark).toContainText(/Case 4 of 4.*balance = 200.*may be late.*sleep cannot/);
  await expect(page.getByTestId("ignored-params")).toContainText("changes amount");
  await expectAccessible(page);

  await page.locator(".counterexample").getByRole("button").click();
  await page.reload();
  await expect(page.getByTestId("case")).toContainText("Case 4 of 4");
  await expect(page.getByTestId("step-status")).toContainText("Broken");
});

test("marking can be cancelled, and started again", async ({ page }) => {
  await page.goto("/playground?exercise=unlocked");
  await expect(page.getByTestId("mark")).toBeVisible();
  await write(
    page,
    'export default { async thread({ redis, token }) { for (;;) await redis.rpush("log", token()); } };',
  );
  await page.getByRole("button", { name: "Cancel" }).click();
  await expect(page.getByText("Marking was cancelled")).toBeVisible();
  await expect(page.getByTestId("mark")).toBeHidden();
  await page.getByRole("button", { name: "Mark again" }).click();
  await expect(page.getByText("Searching each case")).toBeVisible();
});
