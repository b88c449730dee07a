/** What a `<topic>.bench.ts` uses. It runs as a script, after `npm run build`, and calls `report` per figure. */
import { execFile, spawnSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";

/** The built `racelab`. */
export const CLI = fileURLToPath(new URL("../dist/node/cli.js", import.meta.url));

export interface Figure {
  readonly name: string;
  readonly value: number;
  readonly unit: string;
  /** Without one, the figure is only for comparison. */
  readonly target?: { readonly atMost: number } | { readonly atLeast: number };
  /** How it was measured, in a line. */
  readonly method: string;
}

/** Prints the figure. A missed target makes the process exit with 1. */
export function report({ name, value, unit, target, method }: Figure): void {
  let judgement = "";
  if (target) {
    const met = "atMost" in target ? value <= target.atMost : value >= target.atLeast;
    const bound = "atMost" in target ? `at most ${target.atMost}` : `at least ${target.atLeast}`;
    judgement = `  (${bound} ${unit}: ${met ? "met" : "MISSED"})`;
    if (!met) process.exitCode = 1;
  }
  const shown = value.toLocaleString(
    "en",
    value < 100 ? { maximumSignificantDigits: 3 } : { maximumFractionDigits: 0 },
  );
  console.log(`${name}: ${shown} ${unit}${judgement}\n    ${method}`);
}

/** `share` is between 0 and 1. */
export function percentile(values: readonly number[], share: number): number {
  const sorted = values.toSorted((a, b) => a - b);
  return sorted[Math.max(0, Math.ceil(share * sorted.length) - 1)] ?? Number.NaN;
}

export function median(values: readonly number[]): number {
  return percentile(values, 0.5);
}

export async function elapsedMs(action: () => unknown): Promise<number> {
  const start = performance.now();
  await action();
  return performance.now() - start;
}

export async function medianMs(action: () => unknown, { runs = 5, warmUps = 1 } = {}): Promise<number> {
  const times: number[] = [];
  for (let run = 0; run < warmUps + runs; run++) times.push(await elapsedMs(action));
  return median(times.slice(warmUps));
}

/** Of a process and its children. */
export async function residentMb(pid: number | undefined): Promise<number> {
  const { stdout } = await promisify(execFile)("ps", ["-A", "-o", "pid=,ppid=,rss="]);
  const rows = stdout.split("\n").map((row) => row.trim().split(/\s+/).map(Number));
  return rows.reduce(
    (sum, [own, parent, kb = 0]) => sum + (own === pid || parent === pid ? (kb * 1024) / 1e6 : 0),
    0,
  );
}

/** Runs the built CLI as a process and gives its output. Any exit code but a verdict's is an error. */
export function racelab(...args: string[]): string {
  const { status, stdout, stderr } = spawnSync(process.execPath, [CLI, ...args], {
    encoding: "utf8",
    maxBuffer: 2 ** 30,
  });
  if (status === null || status === 2) throw new Error(`racelab ${args.join(" ")} failed: ${stderr}`);
  return stdout;
}
