import type { Verdict } from "../engine/trace/trace.ts";

export const EXIT_CODES: Readonly<Record<Verdict | "bad-input", number>> = {
  holds: 0,
  broken: 1,
  "bad-input": 2,
  incomplete: 3,
};

export function printJson(value: unknown): void {
  console.log(JSON.stringify(value));
}
