import { randomUUID } from "node:crypto";
import { existsSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";

/** Reads the memory of a Node process that was started with `env`, after a garbage collection. */
export function memoryProbe() {
  const file = join(tmpdir(), `racelab-${randomUUID()}.json`);
  const probe = new URL("memory-probe.js", import.meta.url);
  return {
    env: { MEMORY_FILE: file, NODE_OPTIONS: `--expose-gc --import ${probe}` },
    async read(pid: number | undefined) {
      process.kill(Number(pid), "SIGUSR2");
      while (!existsSync(file)) await sleep(50);
      const { rss, heapUsed, external }: NodeJS.MemoryUsage = JSON.parse(readFileSync(file, "utf8"));
      rmSync(file);
      return { liveMb: Math.round((heapUsed + external) / 1e5) / 10, residentMb: Math.round(rss / 1e6) };
    },
  };
}
