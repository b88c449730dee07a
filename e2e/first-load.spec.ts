import { FIRST_LOAD_BUDGET_KB, firstLoad, kilobytes } from "../tooling/first-load.ts";
import { expect, test } from "./fixtures.ts";

test("the first load is compressed and within its budget", async ({ page, server }) => {
  const transfers = await firstLoad(page, server.url);
  await expect(page.getByRole("button", { name: "Unlocked" })).toBeVisible();
  expect(transfers.filter(({ encoding, bytes }) => bytes > 2000 && encoding !== "gzip")).toEqual([]);
  expect(kilobytes(transfers)).toBeLessThanOrEqual(FIRST_LOAD_BUDGET_KB);
});
