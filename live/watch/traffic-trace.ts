import { exchangesOf, nameOf } from "../../engine/trace/analysis/commands.ts";
import type { CommandEvent, KeyWrite, TraceEvent } from "../../engine/trace/event.ts";
import type { Subject, Trace } from "../../engine/trace/trace.ts";
import { judge } from "../../engine/trace/violations.ts";
import type { Scripts } from "../gate/scripts.ts";
import { lockUsesOf } from "./inference/holders.ts";
import { lanesOf } from "./inference/lanes.ts";
import { lockKeysOf, setsIfAbsent } from "./inference/lock-keys.ts";
import { isSent, type Sent, type Sighting } from "./inference/sighting.ts";
import { resendings, tasksOf } from "./inference/tasks.ts";
import { updatesOf } from "./inference/updates.ts";
import { sightingsOf } from "./sightings.ts";
import type { Item } from "./stretch.ts";

export interface Charted {
  readonly trace: Trace;
  /** The lane of each command that is still held. */
  readonly lanes: ReadonlyMap<Item, number>;
}

function failsToTake(event: CommandEvent, locks: ReadonlySet<string>): boolean {
  const command = exchangesOf(event)[0]?.command ?? [];
  const tries = setsIfAbsent(command) || (event.inner !== undefined && nameOf(command) === "EXISTS");
  return tries && event.writes.length === 0 && event.reads[0] === command[1] && locks.has(command[1] ?? "");
}

/** A message goes to the lane that subscribed, and a dropped connection to the lane that last used it. */
function commandBehind({ event, item }: Sighting, commands: readonly Sent[]): Sent | undefined {
  const own = commands.filter((sent) => sent.item.connection === item.connection);
  const earlier = own.filter((sent) => sent.event.seq < event.seq);
  const subscribed =
    event.kind === "message" && earlier.findLast((sent) => sent.event.command.includes(event.channel));
  return subscribed || earlier.at(-1) || own[0];
}

/**
 * Makes a trace of watched traffic. Held commands come last, without replies. They get lanes as if they ran in
 * that order, and are left out of the trace.
 */
export function chart(items: readonly Item[], scripts: Scripts, backend: string): Charted {
  const { sightings, initial } = sightingsOf(items, scripts);
  const commands = sightings.filter(isSent);
  const locks = new Set(lockKeysOf(commands.map(({ event }) => event)));
  const uses = lockUsesOf(locks, sightings);
  const updates = updatesOf(
    commands,
    locks,
    uses.flatMap(({ holders }) => holders),
  );
  const resent = resendings(commands);
  const laneOf = lanesOf(tasksOf(commands, locks, uses, [...updates, ...resent]));

  for (const [sent, lane] of laneOf) sent.event.thread = lane;
  for (const [read, { event }] of updates) event.basedOn = [...new Set(event.basedOn).add(read.event.seq)];
  // A client that reconnects is the same client.
  for (const [first, again] of resent) again.event.connection = first.event.connection;
  for (const { event } of commands) if (failsToTake(event, locks)) event.failedAttempt = true;

  let threads = Math.max(0, ...laneOf.values()) + Number(laneOf.size > 0);
  const listeners = new Map<number, number>();
  const withLane = (sighting: Sighting): TraceEvent => {
    const { event, item } = sighting;
    // Neither who holds a lock nor its lease shows in a GET, so a lock is drawn only once it is seen being taken.
    const unknownIfLock = (write: KeyWrite) => (locks.has(write.key) ? { ...write, value: null } : write);
    if (event.kind === "found") return { ...event, writes: event.writes.map(unknownIfLock) };
    if (event.kind !== "message" && event.kind !== "disconnect") return event;
    const thread =
      commandBehind(sighting, commands)?.event.thread ?? listeners.get(item.connection) ?? threads++;
    listeners.set(item.connection, thread);
    return { ...event, thread };
  };
  const events = sightings.filter(({ item }) => item.reply !== undefined).map(withLane);

  const subject: Subject = {
    origin: { kind: "program", name: "watch", launched: 0, expect: [] },
    threads,
    params: {},
    nodes: 0,
    locks: [...locks],
    judgedBy: ["foreign-release"],
    opaqueTokens: false,
    inferredLanes: true,
  };
  const start = initial.filter(({ key }) => !locks.has(key)).map((write) => ({ node: 0, ...write }));
  const violations = judge(subject, events, undefined, start).violations.filter(({ judged }) => judged);
  const held = commands.filter(({ item }) => item.reply === undefined);
  return {
    // An app's traffic has no end, so it has no verdict either.
    trace: {
      format: "racelab-trace",
      version: 1,
      mode: "watch",
      subject,
      backend,
      setup: [],
      initial: start,
      events,
      violations,
      verdict: "incomplete",
    },
    lanes: new Map(held.map(({ item, event }) => [item, event.thread])),
  };
}
