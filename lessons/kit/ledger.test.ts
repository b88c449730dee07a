import { expect, test } from "vitest";
import { LOST_DEDUCTION, OVERCHARGED } from "./complaints.ts";
import { checkDeductions } from "./ledger.ts";

const ledger = { key: "balance", amount: 100, counted: "paid" };
const paid = { status: "returned", value: "paid" };
const unpaid = { status: "returned", value: "gave up" };
const crashed = { status: "crashed" };

test.each([
  [200, [paid, paid], undefined],
  [100, [paid, paid], LOST_DEDUCTION],
  [300, [paid, paid], OVERCHARGED],
  [100, [paid, unpaid], undefined],
  [200, [paid, unpaid], OVERCHARGED],
  [0, [paid, crashed], LOST_DEDUCTION],
  [100, [paid, crashed], undefined],
  [200, [paid, crashed], undefined],
  [300, [paid, crashed], OVERCHARGED],
])("%i deducted by %j: %s", (deducted, results, complaint) => {
  expect(checkDeductions(1000, 1000 - deducted, ledger, results)).toBe(complaint);
});
