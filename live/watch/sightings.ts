import type { KeyWrite, TraceEvent } from "../../engine/trace/event.ts";
import type { Scripts } from "../gate/scripts.ts";
import { rounded, type Untimed } from "../race/recorder.ts";
import type { Sighting } from "./inference/sighting.ts";
import { KeyFollower } from "./key-follower.ts";
import type { Item } from "./stretch.ts";

export interface Sightings {
  readonly sightings: readonly Sighting[];
  /** What keys turned out to have held from the start. */
  readonly initial: readonly KeyWrite[];
}

/** Turns items into events, all of them on thread 0. */
export function sightingsOf(items: readonly Item[], scripts: Scripts): Sightings {
  const follower = new KeyFollower(scripts);
  const sightings: Sighting[] = [];
  const initial: KeyWrite[] = [];
  const mentioned = new Set<string>();
  const began = items.reduce((first, { sentAt }) => Math.min(first, sentAt), Infinity);

  for (const item of items) {
    const add = (event: Untimed<TraceEvent>, when = item.sentAt) =>
      sightings.push({
        item,
        event: { seq: sightings.length, at: rounded(Math.max(when - began, 0)), ...event },
      });
    const { kind, connection, commands } = item;
    const [[key = "", message = ""] = []] = commands;
    if (kind === "drop") add({ kind: "disconnect", thread: 0, node: 0, connection });
    else if (kind === "message") add({ kind: "message", thread: 0, channel: key, message });
    else if (kind === "expiry") {
      follower.expire(key);
      mentioned.add(key);
      add({ kind: "expiry", node: 0, key });
    } else {
      const { expiries, found, ...effects } = follower.follow(item);
      for (const { key, when } of expiries) add({ kind: "expiry", node: 0, key, approximate: true }, when);
      const changed = found.filter(({ key }) => mentioned.has(key));
      initial.push(...found.filter(({ key, value }) => value && !mentioned.has(key)));
      if (changed.length > 0) add({ kind: "found", node: 0, writes: changed });
      for (const key of [...effects.reads, ...[...found, ...effects.writes].map((write) => write.key)])
        mentioned.add(key);
      add({
        kind: "command",
        thread: 0,
        node: 0,
        connection,
        command: commands.at(-1) ?? [],
        ...effects,
        took: rounded(item.answeredAt - item.sentAt),
        ...(item.approximate && { approximate: true }),
        ...(kind === "unanswered" && { replyLost: true }),
      });
    }
  }
  return { sightings, initial };
}
