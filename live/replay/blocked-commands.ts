/**
 * A trace records a blocking command where it was answered. Sent only then, it would find what the trace says
 * even if Redis would have served it earlier. So each is sent where it arrived, and really waits in Redis.
 */
import { setTimeout as sleep } from "node:timers/promises";
import { withTimeout } from "../../engine/redis/commands/blocking.ts";
import type { Reply } from "../../engine/redis/reply.ts";
import type { CommandEvent, TraceEvent } from "../../engine/trace/event.ts";
import type { PrefixedConnection } from "../runner/prefixed-connection.ts";

/** How long to wait for a reply that the trace says has been sent. Only a replay that differs waits it out. */
const PATIENCE_MS = 2000;

export class BlockedCommands {
  private readonly arrivals = new Map<number, CommandEvent[]>();
  private readonly replies = new Map<CommandEvent, Promise<Reply | undefined>>();

  constructor(events: readonly TraceEvent[]) {
    for (const event of events) {
      if (event.kind !== "command" || event.blockedAt === undefined || event.blockedAt > event.seq) continue;
      const together = this.arrivals.get(event.blockedAt) ?? [];
      together.push(event);
      this.arrivals.set(event.blockedAt, together);
    }
  }

  /** The commands that reached Redis just before the event, the longest waiting first. */
  arrivingBefore({ seq }: TraceEvent): readonly CommandEvent[] {
    return this.arrivals.get(seq) ?? [];
  }

  /** Resolves once Redis has the command. It leaves in one write with a PING, whose reply shows that. */
  async send(event: CommandEvent, redis: PrefixedConnection): Promise<void> {
    const [name = "", ...words] = event.command;
    const arrived = redis.send(["PING"]);
    const replying = redis.send(withTimeout([name.toUpperCase(), ...words], 0));
    this.replies.set(
      event,
      replying.catch(() => undefined),
    );
    await arrived;
  }

  isWaiting(event: CommandEvent): boolean {
    return this.replies.has(event);
  }

  /** Gives Redis's reply, or null if the command is still blocked. Closing its connection then plays the timeout. */
  async finish(event: CommandEvent, redis: PrefixedConnection): Promise<Reply> {
    const replying = this.replies.get(event);
    this.replies.delete(event);
    const served =
      event.reply === null
        ? undefined
        : await Promise.race([replying, sleep(PATIENCE_MS, undefined, { ref: false })]);
    if (served !== undefined) return served;
    await redis.close();
    return (await replying) ?? null;
  }
}
