// The built-in Redis's file, in JSON lines: a snapshot, then the commands of each write with the time at which
// they ran. A line is written before its reply is sent, so a killed process loses nothing that it acknowledged.
import {
  appendFileSync,
  existsSync,
  readFileSync,
  renameSync,
  rmSync,
  truncateSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import * as z from "zod/mini";
import { Database } from "../../../engine/redis/database.ts";
import { commandName, execute } from "../../../engine/redis/execute.ts";
import type { Command } from "../../../engine/redis/reply.ts";
import { NEW_SESSION } from "../../../engine/redis/session.ts";
import { InputError, messageOf } from "../../../engine/scenario/errors.ts";
import { keyWriteSchema } from "../../../engine/trace/event.ts";
import type { Disk } from "../disk.ts";

const VERSION = 1;
/** How much longer than its snapshot the rest of the file may grow, in bytes. */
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
      for (const command of commands) execute(db, NEW_SESSION, command);
    }
    return db;
  } catch {
    throw new InputError(`${path} is damaged, or from a newer Racelab. Move it away to start without it.`);
  }
}

export class Journal {
  readonly db: Database;
  readonly #disk: Disk;
  readonly #path: string;
  /** The bytes in the file, up to the end of its last whole line. */
  #length = 0;
  /** The length at which the file is next replaced by a snapshot. */
  #compactAt = 0;

  constructor(disk: Disk) {
    this.#disk = disk;
    this.#path = join(disk.folder, "journal.jsonl");
    if (existsSync(this.#path)) {
      this.db = recover(this.#path);
      this.#length = readFileSync(this.#path).lastIndexOf("\n") + 1;
      truncateSync(this.#path, this.#length);
    } else {
      this.db = new Database(Date.now());
      this.#snapshot();
    }
  }

  /**
   * Records commands that have just run on `db`, as one step. If it cannot, it undoes them and throws.
   * `drew` says that they chose something at random, so that running them again would not do.
   */
  append(commands: readonly Command[], drew = false): void {
    try {
      // A snapshot holds no scripts, so an EVALSHA (from a transaction) could not be run again.
      if (drew || commands.some((one) => commandName(one).startsWith("EVALSHA"))) this.#snapshot();
      else this.#appendLine(`${JSON.stringify({ now: this.db.now, commands })}\n`);
    } catch (error) {
      this.#disk.failed(messageOf(error));
      this.#undo();
      throw error;
    }
    try {
      if (this.#length >= this.#compactAt) this.#snapshot();
    } catch {
      // There may be space for more lines, though not for a second copy of everything.
      this.#compactAt = this.#length + SLACK;
    }
  }

  #appendLine(line: string): void {
    appendFileSync(this.#path, line);
    this.#length += Buffer.byteLength(line);
  }

  /** Puts the database and the file back as they were after the last write that succeeded. */
  #undo(): void {
    const { db } = this;
    const saved = recover(this.#path);
    saved.advance(db.now - saved.now);
    for (const key of new Set([...db.keys(), ...saved.keys()])) db.restore(saved.describe(key));
    truncateSync(this.#path, this.#length);
  }

  #snapshot(): void {
    const { db } = this;
    const line = `${JSON.stringify({ version: VERSION, now: db.now, keys: db.keys().map((key) => db.describe(key)) })}\n`;
    const draft = `${this.#path}.new`;
    try {
      writeFileSync(draft, line, { flush: true });
      renameSync(draft, this.#path);
    } finally {
      rmSync(draft, { force: true });
    }
    this.#length = Buffer.byteLength(line);
    this.#compactAt = 2 * this.#length + SLACK;
  }
}
