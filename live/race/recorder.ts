import { v4 as uuid } from "uuid";
import type { Command, Reply } from "../../engine/redis/reply.ts";
import type { CommandEvent, Place, TraceEvent } from "../../engine/trace/event.ts";
import type { NodeExchange, Subject, Trace } from "../../engine/trace/trace.ts";
import type { Difference } from "../comparison.ts";
import type { Attempt, EventLog } from "./event-log.ts";
import { type Explained, ModelFollower, type Observed } from "./model-follower.ts";
import { TokenAliases } from "./token-aliases.ts";

/** A command or a transaction, as its thread sent it. */
export interface Sent {
  readonly client: object;
  readonly thread: number;
  readonly node: number;
  readonly connection: number;
  readonly commands: readonly Command[];
  readonly place: Place | undefined;
  readonly attempt: Attempt | undefined;
  /** By `performance.now`. */
  sentAt: number;
}

export interface Answered {
  readonly replies: readonly Reply[];
  readonly took: number;
  readonly approximate?: boolean;
  readonly blockedAt?: number | undefined;
  /** It never reached its node, or a blocking command ran out of time. */
  readonly withoutEffect?: boolean;
}

export type Untimed<Event> = Event extends unknown ? Omit<Event, "seq" | "at"> : never;

const MAX_DIFFERENCES = 100;

export const rounded = (ms: number) => Math.round(ms * 1000) / 1000;

/** Turns what Redis did into a trace's parts. Its methods must be called in Redis's order. */
export class Recorder {
  readonly exchanges = { setup: [] as NodeExchange[], ending: [] as NodeExchange[] };
  readonly differences: Difference[] = [];
  /** When something last happened that could let a waiting thread go on. */
  changedAt = performance.now();
  private readonly aliases = new TokenAliases();
  private phase: Difference["phase"] = "setup";
  private began = 0;
  private readonly followers: readonly ModelFollower[];

  constructor(
    private readonly subject: Subject,
    readonly log: EventLog,
  ) {
    this.followers = Array.from({ length: subject.nodes + 1 }, () => new ModelFollower(this.aliases));
  }

  enter(phase: Difference["phase"]): void {
    this.phase = phase;
    this.began = performance.now();
  }

  /** A token for a thread to use. */
  token(): string {
    const token = uuid();
    if (this.subject.opaqueTokens) this.aliases.add(token);
    return token;
  }

  follower(node: number): ModelFollower {
    const follower = this.followers[node];
    if (!follower) throw new Error(`There is no node ${node}.`);
    return follower;
  }

  contents(): Trace["initial"] {
    return this.followers.flatMap((follower, node) =>
      follower.contents().map((write) => ({ node, ...write })),
    );
  }

  event(event: Untimed<TraceEvent>, when = performance.now()): void {
    if (this.phase === "threads")
      this.log.add(Object.assign({ seq: this.log.events.length, at: this.at(when) }, event));
  }

  command(
    sent: Sent,
    { replies, took, approximate, withoutEffect, blockedAt }: Answered,
  ): CommandEvent | undefined {
    const { client, thread, node, connection, commands, place, attempt, sentAt } = sent;
    const [command = [], reply = null] = [commands.at(-1), replies.at(-1)];
    const explained = withoutEffect
      ? undefined
      : this.explain(node, { client, commands, reply, sentAt, took });
    const { reads = [], writes = [], inner, readClock, published } = explained ?? {};
    if (writes.length > 0 || published) this.changedAt = performance.now();
    if (attempt && (readClock || reads.some((key) => this.follower(node).isLeased(key))))
      attempt.dependsOnTime = true;

    let event: CommandEvent | undefined;
    if (this.phase === "threads") {
      const [seq, at] = [this.log.events.length, this.at(sentAt)];
      event = {
        seq,
        at,
        kind: "command",
        thread,
        node,
        connection,
        command,
        reply,
        reads,
        writes,
        took: rounded(took),
      };
      if (place) event.place = place;
      if (inner) event.inner = inner;
      if (approximate) event.approximate = true;
      if (blockedAt !== undefined) event.blockedAt = blockedAt;
      this.log.add(event);
      if (attempt) this.log.join(attempt, event);
    } else {
      this.exchanges[this.phase].push(
        ...commands.map((each, at) => ({ node, command: each, reply: replies[at] ?? null })),
      );
    }
    if (explained?.agreed === false && this.differences.length < MAX_DIFFERENCES) {
      const seq = event && { seq: event.seq };
      this.differences.push({
        phase: this.phase,
        ...seq,
        command,
        expected: explained.reply,
        actual: reply,
      });
    }
    return event;
  }

  /** Feeds the node's model follower, and records what expired first. */
  explain(node: number, observed: Observed): Explained {
    const explained = this.follower(node).explain(observed);
    for (const { key, when } of explained.expiries) {
      this.changedAt = performance.now();
      this.event({ kind: "expiry", node, key, approximate: true }, when);
    }
    return explained;
  }

  private at(when: number): number {
    return rounded(Math.max(when - this.began, 0));
  }
}
