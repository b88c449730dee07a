import { setTimeout as sleep } from "node:timers/promises";
import type { Command, Reply } from "../../engine/redis/reply.ts";
import { EPOCH } from "../../engine/schedule/epoch.ts";
import { slotOf } from "../../engine/schedule/lanes.ts";
import { NODE_DOWN_REPLY } from "../../engine/schedule/turn.ts";
import type { CommandEvent, EventOf, TraceEvent } from "../../engine/trace/event.ts";
import { lockId } from "../../engine/trace/ownership.ts";
import type { NodeExchange, Trace } from "../../engine/trace/trace.ts";
import type { Comparison, Difference } from "../comparison.ts";
import { LiveError } from "../live-error.ts";
import { agrees, type Expected } from "../race/agreement.ts";
import { isSubscription, PrefixedConnection } from "../runner/prefixed-connection.ts";
import { ageing, ageingDeliveries, restoring } from "../runner/restore.ts";
import type { RunResources } from "../runner/run-resources.ts";
import { MAX_RUN_MS } from "../runner/runner.ts";
import { BlockedCommands } from "./blocked-commands.ts";
import { commandsOfEvent, commandsOfExchange, isSurvey, neverRan } from "./commands.ts";
import { Leases } from "./leases.ts";
import { pinned, pinnedCalls } from "./pinning.ts";

/** The thread number for commands that no thread sends: those of `setup`, `check` and the faults. */
const NOBODY = -1;
const LONG_WAIT_MS = 3000;
const MAX_CONNECTIONS = 10_000;

/** Carries out a trace on Redis, one event at a time, and compares the replies. */
export class Replayer {
  readonly differences: Difference[] = [];
  readonly comparison: Comparison = { status: "confirmed", compared: 0 };
  private readonly subject: Trace["subject"];
  private readonly isVirtual: boolean;
  /** The `at` of the latest event. */
  private traceTime = 0;
  private readonly leases: Leases;
  private readonly blocked: BlockedCommands;
  private readonly connections = new Map<number, Map<string, PrefixedConnection>>();
  private connectionCount = 0;
  /** The connections whose last reply was lost. */
  private readonly dropped = new Set<PrefixedConnection>();
  private readonly watchers = new Set<PrefixedConnection>();
  private readonly downNodes = new Set<number>();
  private readonly written = new Map<number, Set<string>>();
  /** The streams that have a consumer group, by `lockId`. */
  private readonly streams = new Map<string, { readonly node: number; readonly key: string }>();

  constructor(
    private readonly resources: RunResources,
    { subject, initial, events, schedule }: Trace,
  ) {
    this.isVirtual = schedule !== undefined;
    this.subject = subject;
    const setUp = initial.map(
      ({ node, ...write }) => ({ kind: "failover", seq: 0, at: 0, node, writes: [write] }) as const,
    );
    this.leases = new Leases([...setUp, ...events]);
    this.blocked = new BlockedCommands(events);
    for (const event of setUp) this.leases.begin(event);
    for (const event of [...setUp, ...events]) {
      if (!("writes" in event)) continue;
      const keys = this.written.get(event.node) ?? new Set();
      for (const { key, value } of event.writes) {
        keys.add(key);
        if (value?.type === "stream" && value.value.groups.length > 0)
          this.streams.set(lockId(event.node, key), { node: event.node, key });
      }
      this.written.set(event.node, keys);
    }
  }

  /** Gives the exchanges with Redis's replies. */
  async exchanges(phase: "setup" | "ending", recorded: readonly NodeExchange[]): Promise<NodeExchange[]> {
    const real: NodeExchange[] = [];
    for (const exchange of recorded) {
      if (isSurvey(exchange)) {
        real.push(exchange);
        continue;
      }
      const fixed = this.pin(exchange);
      const redis = await this.connection(NOBODY, exchange.node);
      const actual = await this.send(redis, exchange.node, commandsOfExchange(fixed));
      const reply = this.compare({ phase }, fixed, actual) && fixed !== exchange ? exchange.reply : actual;
      real.push({ ...exchange, reply });
    }
    await this.closeConnections(NOBODY);
    return real;
  }

  /** Gives the event with Redis's reply. */
  async play(event: TraceEvent): Promise<TraceEvent> {
    this.traceTime = event.at;
    for (const blocked of this.blocked.arrivingBefore(event))
      await this.blocked.send(
        blocked,
        await this.connection(blocked.thread, blocked.node, blocked.connection),
      );
    if (event.kind === "command") return { ...event, reply: await this.command(event) };
    // Threads in one process share its connections, which outlive each of them.
    if (event.kind === "end" && !this.subject.oneProcess) await this.closeConnections(event.thread);
    if (event.kind === "disconnect") await this.disconnect(event);
    if (event.kind === "tick") await this.skipTime(event);
    if (event.kind === "expiry") await this.awaitExpiry(event);
    if (event.kind === "node-down") this.downNodes.add(event.node);
    if (event.kind === "failover") this.resources.failovers.push(event.node);
    if (event.kind === "failover" || event.kind === "clock-jump") await this.strike(event);
    this.leases.begin(event);
    return event;
  }

  private async command(event: CommandEvent): Promise<Reply> {
    const { thread, node, connection, seq, reads, writes } = event;
    const redis = await this.connection(thread, node, connection);
    if (event.command[0] === "WATCH") this.watchers.add(redis);
    else if (/^(EXEC|DISCARD|UNWATCH)$/.test(event.command[0] ?? "")) this.watchers.delete(redis);
    if (event.replyLost && !event.failed) this.dropped.add(redis);
    else if (this.dropped.delete(redis)) await redis.forgetWatches();
    if (neverRan(event)) {
      if (/^(EXEC|DISCARD)$/.test(event.command[0] ?? "")) await redis.forgetWatches();
      return event.reply;
    }
    await this.wait(this.leases.delayBefore(event));
    const soonest = this.leases.soonest(node, [...reads, ...writes.map(({ key }) => key)]);
    this.leases.begin(event);
    const fixed = this.pin(event);
    const actual = this.blocked.isWaiting(event)
      ? await this.blocked.finish(event, redis)
      : await this.send(redis, node, commandsOfEvent(fixed));
    const agreed = this.compare({ phase: "threads", seq }, fixed, actual, performance.now() >= soonest - 1);
    return agreed && fixed !== event ? event.reply : actual;
  }

  private pin(exchange: Expected & { readonly node: number }): Expected {
    // A live trace does not say what the time of day was.
    const clockShift = this.isVirtual ? Date.now() - (EPOCH + this.traceTime) : 0;
    this.resources.namespace(exchange.node).substitutions = pinnedCalls(exchange, clockShift);
    return pinned(exchange, clockShift);
  }

  private async disconnect({ thread, node, connection }: EventOf<"disconnect">): Promise<void> {
    const redis = await this.connection(thread, node, connection);
    this.watchers.delete(redis);
    this.connections.get(slotOf(this.subject, thread))?.delete(`${node} ${connection}`);
    this.connectionCount--;
    await redis.close();
  }

  private async awaitExpiry({ node, key, seq }: EventOf<"expiry">): Promise<void> {
    const redis = await this.connection(NOBODY, node);
    const command = ["PTTL", key];
    let left = await redis.send(command);
    for (; typeof left === "number" && left >= 0; left = await redis.send(command)) await this.wait(left + 1);
    this.compare({ phase: "threads", seq }, { command, reply: -2 }, left);
  }

  /** A long wait is played by shortening every TTL. That would spoil a WATCH, so while there is one it is waited out. */
  private async skipTime({ ms, seq }: EventOf<"tick">): Promise<void> {
    const skipped = (ms > LONG_WAIT_MS || seq === 0) && this.watchers.size === 0 ? this.leases.skip(ms) : 0;
    if (skipped > 0) for (const node of this.written.keys()) await this.age(node, skipped);
    for (const { node, key } of this.streams.values()) {
      const redis = await this.connection(NOBODY, node);
      await this.send(redis, node, await ageingDeliveries(key, ms, (command) => redis.send(command)));
    }
  }

  private async strike(event: EventOf<"failover" | "clock-jump">): Promise<void> {
    if (event.kind === "clock-jump") return this.age(event.node, event.ms);
    await this.send(await this.connection(NOBODY, event.node), event.node, event.writes.flatMap(restoring));
  }

  private async age(node: number, ms: number): Promise<void> {
    const redis = await this.connection(NOBODY, node);
    const keys = [...(this.written.get(node) ?? [])];
    await this.send(redis, node, await ageing(keys, ms, (key) => redis.send(["PTTL", key])));
  }

  /** Gives the last reply. */
  private async send(redis: PrefixedConnection, node: number, commands: readonly Command[]): Promise<Reply> {
    if (this.downNodes.has(node)) return NODE_DOWN_REPLY;
    const [only] = commands;
    if (only && isSubscription(only)) return redis.subscribe(only);
    return (await Promise.all(commands.map((command) => redis.send(command)))).at(-1) ?? null;
  }

  private compare(
    where: Pick<Difference, "phase" | "seq">,
    expected: Expected,
    actual: Reply,
    late = false,
  ): boolean {
    this.comparison.compared++;
    if (agrees(expected, actual)) return true;
    if (this.differences.length === 0) this.comparison.status = late ? "expired-early" : "differs";
    this.differences.push({ ...where, command: expected.command, expected: expected.reply, actual });
    return false;
  }

  private async wait(ms: number): Promise<void> {
    if (ms > MAX_RUN_MS) {
      throw new LiveError(
        "too-long",
        `The trace waits ${Math.round(ms / 1000)} s for a key to expire; a replay may take ${MAX_RUN_MS / 1000} s.`,
      );
    }
    if (ms > 0) await this.resources.unlessFailed(sleep(Math.ceil(ms), undefined, { ref: false }));
  }

  private async connection(thread: number, node: number, connection = 0): Promise<PrefixedConnection> {
    const owner = thread === NOBODY ? NOBODY : slotOf(this.subject, thread);
    const own = this.connections.get(owner) ?? new Map<string, PrefixedConnection>();
    const name = `${node} ${connection}`;
    if (!own.has(name) && ++this.connectionCount > MAX_CONNECTIONS) {
      throw new LiveError("bad-input", `The trace needs more than ${MAX_CONNECTIONS} connections at once.`);
    }
    const redis = own.get(name) ?? new PrefixedConnection(this.resources, node);
    this.connections.set(owner, own.set(name, redis));
    await redis.open();
    return redis;
  }

  private async closeConnections(thread: number): Promise<void> {
    const connections = [...(this.connections.get(thread)?.values() ?? [])];
    this.connections.delete(thread);
    this.connectionCount -= connections.length;
    await Promise.all(connections.map((redis) => redis.close()));
  }
}
