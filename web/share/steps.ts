/**
 * A schedule as it travels in a link: `<version>.<moves>.<checksum>[.<run>]`, such as `1.r0r1r0r1.5kq2`.
 * Each move is a letter and its numbers. The checksum covers the moves, so it tells a damaged link; `run`
 * covers the commands that they led to, so it tells a link whose scenario has since changed.
 */
import fnv1a from "@sindresorhus/fnv1a";
import { type Move, moveSchema, type Schedule } from "../../engine/schedule/move.ts";
import type { Trace } from "../../engine/trace/trace.ts";
import { MAX_MOVES } from "../../server/wire/limits.ts";
import { LinkError } from "./link-error.ts";

const VERSION = "1";
const MAX_LENGTH = 32 * MAX_MOVES;

const SPELLINGS = {
  run: ["r", "thread", "connection"],
  timer: ["t", "thread"],
  message: ["m", "thread"],
  arrive: ["a", "thread"],
  tick: ["k"],
  wake: ["w", "thread"],
  crash: ["c", "thread"],
  pause: ["p", "thread", "connection"],
  "lost-reply": ["l", "thread", "connection", "commands"],
  "node-down": ["d", "node"],
  failover: ["f", "node", "lost"],
  "clock-jump": ["j", "node", "ms"],
} as const satisfies Record<Move["kind"], readonly string[]>;

export interface Steps {
  readonly schedule: Schedule;
  /** The `runDigest` of the trace that the schedule gave when the link was made. */
  readonly run?: string | undefined;
}

const digest = (text: string) => (fnv1a(text, { size: 32 }) % 36n ** 4n).toString(36).padStart(4, "0");

/** Who sent which command to which keys. Values are left out, so that a link outlives a change of tokens. */
export function runDigest({ events }: Trace): string {
  const commands = events.filter((event) => event.kind === "command");
  return digest(
    commands
      .map(({ thread, command, writes }) => [thread, command[0]?.toUpperCase(), writes.map(({ key }) => key)])
      .join(";"),
  );
}

/** Equal moves are spelt alike, whatever the order of their fields. */
export function spell(move: Move): string {
  if (move.kind === "run" && move.connection === 0) return `r${move.thread}`;
  const [letter, ...fields] = SPELLINGS[move.kind];
  const values: Readonly<Record<string, unknown>> = move;
  return letter + fields.flatMap((field) => values[field] ?? []).join("-");
}

function read(word: string, index: number): Move {
  const [kind, [, ...fields] = []] =
    Object.entries(SPELLINGS).find(([, [letter]]) => letter === word[0]) ?? [];
  const numbers = word.slice(1).split("-").map(Number);
  const values = Object.fromEntries(numbers.map((number, at) => [fields[at], number]));
  const move = moveSchema.safeParse({ kind, ...(kind === "run" && { connection: 0 }), ...values }).data;
  if (!move || spell(move) !== word) throw new LinkError("unreadable", { move: index + 1 });
  return move;
}

export function encodeSteps(schedule: Schedule, trace?: Trace): string {
  const moves = schedule.map(spell).join("");
  return [VERSION, moves, digest(moves), ...(trace ? [runDigest(trace)] : [])].join(".");
}

export function decodeSteps(text: string): Steps {
  if (text.length > MAX_LENGTH) throw new LinkError("oversized", { most: MAX_MOVES });
  const version = /^(\d{1,4})\./.exec(text)?.[1];
  if (version && version !== VERSION) throw new LinkError("version", { version });
  const [, moves, checksum, run] = /^1\.([a-z\d-]*)\.([a-z\d]{4})(?:\.([a-z\d]{4}))?$/.exec(text) ?? [];
  if (moves === undefined || checksum !== digest(moves)) throw new LinkError("damaged");
  const words = moves ? moves.split(/(?=[a-z])/) : [];
  if (words.length > MAX_MOVES) throw new LinkError("oversized", { most: MAX_MOVES });
  return { schedule: words.map(read), run };
}
