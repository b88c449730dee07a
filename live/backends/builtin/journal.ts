// JSON lines: a snapshot, then the commands of each write with the time at which they ran. A line is handed
// to the system before its reply is sent, so a killed process loses nothing that it acknowledged.
import {
  appendFileSync,
  closeSync,
  existsSync,
  openSync,
  readFileSync,
  renameSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import * as z from "zod/mini";
import { Database } from "../../../engine/redis/database.ts";
import { commandName, execute } from "../../../engine/redis/execute.ts";
import type { Command } from "../../../engine/redis/reply.ts";
import { NEW_SESSION } from "../../../engine/redis/session.ts";
import { InputError } from "../../../engine/scenario/errors.ts";
import { keyWriteSchema } from "../../../engine/trace/event.ts";

const VERSION = 1;
/** How much longer than its snapshot the rest of the file may grow, in characters. */
const SLACK = 4_000_000;

const snapshotSchema = z.object({
  version: z.literal(VERSION),
  now: z.number(),
  keys: z.array(keyWriteSchema),
});
const entrySchema = z.object({ now: z.number(), commands: z.array(z.array(z.string())) });

function recover(path: string): Database {
  // What follows the last line break is a write that was cut short, and never acknowledged.
  const [first = "", ...lines] = readFileSync(path, "utf8").split("\n").slice(0, -1);
  try {
    const snapshot = snapshotSchema.parse(JSON.parse(first));
    const db = new Database(snapshot.now);
    for (const key of snapshot.keys) db.restore(key);
    for (const line of lines) {
      const { now, commands } = entrySchema.parse(JSON.parse(line));
      db.advance(now - db.now);
      for (const command of commands) execute(db, NEW_SESSION, command, () => 0);
    }
    return db;
  } catch {
    throw new InputError(`${path} is damaged, or from a newer Racelab. Move it away to start without it.`);
  }
}

export class Journal {
  readonly db: Database;
  readonly #path: string;
  #file: number | undefined;
  /** Characters that may be appended before the next snapshot. */
  #room = 0;

  constructor(folder: string) {
    this.#path = join(folder, "journal.jsonl");
    this.db = existsSync(this.#path) ? recover(this.#path) : new Database(Date.now());
    this.#snapshot();
  }

  /** Records commands that have just run on `db`, as one step. */
  append(commands: readonly Command[]): void {
    const line = `${JSON.stringify({ now: this.db.now, commands })}\n`;
    const room = this.#room - line.length;
    // Should this write fail halfway, the next one starts a new file.
    this.#room = 0;
    // A snapshot holds no scripts, so an EVALSHA (from a transaction) could not be run again.
    if (room < 0 || this.#file === undefined || commands.some((one) => commandName(one) === "EVALSHA")) {
      this.#snapshot();
    } else {
      appendFileSync(this.#file, line);
      this.#room = room;
    }
  }

  close(): void {
    if (this.#file !== undefined) closeSync(this.#file);
    this.#file = undefined;
  }

  #snapshot(): void {
    const { db } = this;
    const line = `${JSON.stringify({ version: VERSION, now: db.now, keys: db.keys().map((key) => db.describe(key)) })}\n`;
    this.close();
    writeFileSync(`${this.#path}.new`, line, { flush: true });
    renameSync(`${this.#path}.new`, this.#path);
    this.#file = openSync(this.#path, "a");
    this.#room = line.length + SLACK;
  }
}
