import type { ThreadResult } from "../../engine/trace/event.ts";
import type { Ledger } from "../../engine/trace/trace.ts";
import { LOST_DEDUCTION, OVERCHARGED } from "./complaints.ts";

/** Compares what was deducted with what the threads were told. One that never returned may have paid, or not. */
export function audit(deducted: number, { amount, counted }: Ledger, results: readonly ThreadResult[]) {
  const told = results.filter(({ status, value }) => status === "returned" && value === counted).length;
  const unknown = results.filter(({ status }) => status !== "returned").length;
  if (deducted < told * amount) return LOST_DEDUCTION;
  if (deducted > (told + unknown) * amount) return OVERCHARGED;
  return undefined;
}
