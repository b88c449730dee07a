/** Two ways to compare runs made at different times, although their timestamps differ. */
import type { Draft } from "../../schedule/step.ts";
import type { Exchange } from "../../trace/event.ts";

const WORDS = /^[a-z :_-]*$/i;
const TELLS_TIME = /TTL$|TIME$/i;

/** Keeps words, lengths and signs. Whole numbers up to `exactUpTo` are kept too, since scripts answer with them. */
function outline(value: unknown, exactUpTo: number): unknown {
  if (typeof value === "string") return WORDS.test(value) ? value : "text";
  if (typeof value === "number") return value === exactUpTo ? `=${value}` : Math.sign(value);
  if (typeof value !== "object" || value === null) return value;
  return Object.values(value).map((part) => outline(part, exactUpTo));
}

function outlineOfExchange({ command, reply }: Exchange): unknown {
  return [outline(command, 0), TELLS_TIME.test(command[0] ?? "") || outline(reply, 1)];
}

/** The path that each thread took: what it sent, was told and returned, without amounts, order or repeats. */
export function shapeOf(events: readonly Draft[]): string {
  const parts = events.flatMap((event) => {
    if (event.kind === "end") return JSON.stringify([event.thread, event.status, outline(event.value, 0)]);
    if (event.kind === "belief") return JSON.stringify([event.thread, event.belief]);
    if (event.kind !== "command") return [];
    return JSON.stringify([
      event.thread,
      event.place,
      [event, ...(event.inner ?? [])].map(outlineOfExchange),
    ]);
  });
  return [...new Set(parts)].sort().join();
}

/** Everything that the threads did, with timestamps in milliseconds counted from `start`. */
export function relativeTo(start: number, events: readonly Draft[]): string {
  const text = JSON.stringify(events, (field, value) => (field === "inner" ? undefined : value));
  return text.replace(/(?<!\d)\d{13}/g, (stamp) =>
    Math.abs(Number(stamp) - start) < start / 10 ? `start${Number(stamp) - start}` : stamp,
  );
}
