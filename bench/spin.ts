import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

/** Generates, compiles and runs Spin's verifier for a model in bench/spin, and insists that it covers everything. */
export function spin(model: string, defines: readonly string[]): void {
  const cwd = mkdtempSync(join(tmpdir(), "racelab-spin-"));
  const run = (command: string, ...args: string[]) => execFileSync(command, args, { cwd, encoding: "utf8" });
  try {
    run("spin", ...defines, "-a", fileURLToPath(new URL(`spin/${model}.pml`, import.meta.url)));
    run("cc", "-O2", "-DSAFETY", "-w", "-o", "pan", "pan.c");
    const output = run("./pan");
    if (!output.includes("errors: 0") || /not completed|too small/.test(output)) throw new Error(output);
  } finally {
    rmSync(cwd, { recursive: true });
  }
}

export function hasSpin(): boolean {
  try {
    execFileSync("spin", ["-V"]);
    return true;
  } catch {
    return false;
  }
}
