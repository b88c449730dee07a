import { setTimeout as sleep } from "node:timers/promises";
import type { Command, Reply } from "../../engine/redis/reply.ts";
import { NODE_DOWN_REPLY } from "../../engine/schedule/turn.ts";
import type { CommandEvent, EventOf, TraceEvent } from "../../engine/trace/event.ts";
import type { NodeExchange, Trace } from "../../engine/trace/trace.ts";
import type { Comparison, Difference } from "../comparison.ts";
import { LiveError } from "../live-error.ts";
import { agrees, type Expected } from "../race/agreement.ts";
import { isSubscription, PrefixedConnection } from "../runner/prefixed-connection.ts";
import { ageing, restoring } from "../runner/restore.ts";
import type { RunResources } from "../runner/run-resources.ts";
import { MAX_RUN_MS } from "../runner/runner.ts";
import { commandsOfEvent, commandsOfExchange, isSurvey } from "./commands.ts";
import { Leases } from "./leases.ts";

/** Stands for whoever is not a thread: `setup`, `check` and the faults. */
const NOBODY = -1;
const MAX_LINES = 10_000;

/** Carries out a trace on Redis, one event at a time, and compares the replies. */
export class Replayer {
  readonly differences: Difference[] = [];
  readonly comparison: Comparison = { status: "confirmed", compared: 0 };
  private readonly leases: Leases;
  private readonly lines = new Map<number, Map<string, PrefixedConnection>>();
  private lineCount = 0;
  /** The connections whose last reply was lost. */
  private readonly dropped = new Set<PrefixedConnection>();
  private readonly downNodes = new Set<number>();
  private readonly written = new Map<number, Set<string>>();

  constructor(
    private readonly resources: RunResources,
    { initial, events }: Trace,
  ) {
    const setUp = initial.map(
      ({ node, ...write }) => ({ kind: "failover", seq: 0, at: 0, node, writes: [write] }) as const,
    );
    this.leases = new Leases([...setUp, ...events]);
    for (const event of setUp) this.leases.begin(event);
    for (const event of [...setUp, ...events]) {
      if (!("writes" in event)) continue;
      const keys = this.written.get(event.node) ?? new Set();
      for (const { key } of event.writes) keys.add(key);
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
      const reply = await this.send(
        await this.line(NOBODY, exchange.node),
        exchange.node,
        commandsOfExchange(exchange),
      );
      this.compare({ phase }, exchange, reply);
      real.push({ ...exchange, reply });
    }
    await this.closeLines(NOBODY);
    return real;
  }

  /** Gives the event with Redis's reply. */
  async play(event: TraceEvent): Promise<TraceEvent> {
    if (event.kind === "command") return { ...event, reply: await this.command(event) };
    if (event.kind === "end") await this.closeLines(event.thread);
    if (event.kind === "expiry") await this.awaitExpiry(event);
    if (event.kind === "node-down") this.downNodes.add(event.node);
    if (event.kind === "failover" || event.kind === "clock-jump") await this.strike(event);
    this.leases.begin(event);
    return event;
  }

  private async command(event: CommandEvent): Promise<Reply> {
    const { thread, node, connection, seq, reads, writes } = event;
    const line = await this.line(thread, node, connection);
    if (event.replyLost) this.dropped.add(line);
    else if (this.dropped.delete(line)) await line.forgetWatches();
    await this.wait(this.leases.delayBefore(event));
    const soonest = this.leases.soonest(node, [...reads, ...writes.map(({ key }) => key)]);
    this.leases.begin(event);
    const reply = await this.send(line, node, commandsOfEvent(event));
    this.compare({ phase: "threads", seq }, event, reply, performance.now() >= soonest - 1);
    return reply;
  }

  private async awaitExpiry({ node, key, seq }: EventOf<"expiry">): Promise<void> {
    const line = await this.line(NOBODY, node);
    const command = ["PTTL", key];
    let left = await line.send(command);
    for (; typeof left === "number" && left >= 0; left = await line.send(command)) await this.wait(left + 1);
    this.compare({ phase: "threads", seq }, { command, reply: -2 }, left);
  }

  private async strike(event: EventOf<"failover" | "clock-jump">): Promise<void> {
    const line = await this.line(NOBODY, event.node);
    const commands =
      event.kind === "failover"
        ? event.writes.flatMap(restoring)
        : await ageing([...(this.written.get(event.node) ?? [])], event.ms, (key) =>
            line.send(["PTTL", key]),
          );
    await this.send(line, event.node, commands);
  }

  /** Gives the last reply. */
  private async send(line: PrefixedConnection, node: number, commands: readonly Command[]): Promise<Reply> {
    if (this.downNodes.has(node)) return NODE_DOWN_REPLY;
    const [only] = commands;
    if (only && isSubscription(only)) return line.subscribe(only);
    return (await Promise.all(commands.map((command) => line.send(command)))).at(-1) ?? null;
  }

  private compare(
    where: Pick<Difference, "phase" | "seq">,
    expected: Expected,
    actual: Reply,
    late = false,
  ): void {
    this.comparison.compared++;
    if (agrees(expected, actual)) return;
    if (this.differences.length === 0) this.comparison.status = late ? "expired-early" : "differs";
    this.differences.push({ ...where, command: expected.command, expected: expected.reply, actual });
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

  private async line(thread: number, node: number, connection = 0): Promise<PrefixedConnection> {
    const own = this.lines.get(thread) ?? new Map<string, PrefixedConnection>();
    const name = `${node} ${connection}`;
    if (!own.has(name) && ++this.lineCount > MAX_LINES) {
      throw new LiveError("bad-input", `The trace needs more than ${MAX_LINES} connections at once.`);
    }
    const line = own.get(name) ?? new PrefixedConnection(this.resources, node);
    this.lines.set(thread, own.set(name, line));
    await line.open();
    return line;
  }

  private async closeLines(thread: number): Promise<void> {
    const lines = [...(this.lines.get(thread)?.values() ?? [])];
    this.lines.delete(thread);
    this.lineCount -= lines.length;
    await Promise.all(lines.map((line) => line.close()));
  }
}
