import type { Redis } from "ioredis";
import type { ThreadResult } from "../../engine/trace/event.ts";
import type { Ledger } from "../../engine/trace/trace.ts";
import { LOST_DEDUCTION, NOT_A_NUMBER, OVERCHARGED } from "./complaints.ts";

/** The number under `key`. Anything else, such as "NaN" or a missing key, is returned as Redis gave it. */
export async function readAmount(redis: Redis, key: string): Promise<number | string | null> {
  const text = await redis.get(key);
  return text?.trim() && Number.isFinite(Number(text)) ? Number(text) : text;
}

/**
 * Compares how far a number has fallen with what the threads were told. A thread that never returned may or
 * may not have made its deduction.
 */
export function checkDeductions(
  before: number,
  after: number | string | null,
  { amount, counted }: Ledger,
  results: readonly ThreadResult[],
): string | undefined {
  if (typeof after !== "number" || !Number.isFinite(before + amount)) return NOT_A_NUMBER;
  const told = results.filter(({ status, value }) => status === "returned" && value === counted).length;
  const unknown = results.filter(({ status }) => status !== "returned").length;
  if (before - after < told * amount) return LOST_DEDUCTION;
  if (before - after > (told + unknown) * amount) return OVERCHARGED;
  return undefined;
}
