import { closeSync, openSync, readdirSync, rmSync, statSync, writeSync } from "node:fs";
import { join } from "node:path";

const PROBE_EVERY_MS = 1000;
const PROBE_BYTES = 64 * 1024;

export class DiskError extends Error {
  override readonly name = "DiskError";
}

/**
 * Whether a data folder takes writes. After a write has failed, others are refused until a probe succeeds,
 * because each failure costs a restart of the private Redis, or a reading of the whole journal.
 */
export class Disk {
  #failure: DiskError | undefined;
  #probedAt = 0;

  constructor(readonly folder: string) {}

  failed(cause: string): void {
    if (this.#failure) return;
    this.#failure = new DiskError(`The server cannot write to its disk: ${cause}`);
    this.#probedAt = performance.now();
    console.error(`Cannot write to ${this.folder}: ${cause}\nRooms refuse changes until there is space.`);
  }

  /** Throws a `DiskError` while writes fail. */
  requireWritable(): void {
    if (!this.#failure) return;
    if (performance.now() - this.#probedAt < PROBE_EVERY_MS || !this.#probe()) throw this.#failure;
    this.#failure = undefined;
    console.error(`${this.folder} has space again. Rooms accept changes.`);
  }

  /** It writes as far into a file as the largest one reaches, so that a limit on file size fails it too. */
  #probe(): boolean {
    this.#probedAt = performance.now();
    const path = join(this.folder, "probe");
    try {
      const names = readdirSync(this.folder, { recursive: true, encoding: "utf8" });
      const end = Math.max(0, ...names.map((name) => statSync(join(this.folder, name)).size));
      const file = openSync(path, "w");
      try {
        return writeSync(file, Buffer.alloc(PROBE_BYTES), 0, PROBE_BYTES, end) === PROBE_BYTES;
      } finally {
        closeSync(file);
        rmSync(path);
      }
    } catch {
      return false;
    }
  }
}
