/** Finds the schedule that makes the model do what a live race did, so that it can be continued by hand. */

import { InputError } from "../scenario/errors.ts";
import { nextDeadline } from "../schedule/deadline.ts";
import type { Move, Schedule } from "../schedule/move.ts";
import { at } from "../schedule/state.ts";
import type { Step } from "../schedule/step.ts";
import { nodeMoves } from "../schedule/transition.ts";
import type { Program } from "../thread/program.ts";
import type { CommandEvent, EventOf, TraceEvent } from "../trace/event.ts";
import type { Trace } from "../trace/trace.ts";
import { failingSteps, ordinarySteps } from "./legal-moves.ts";
import { historyOf, type Moment } from "./playback.ts";
import { Player } from "./player.ts";

/** No event is further than this many timers and ticks from the one before. */
const MAX_DETOUR = 2000;
const UUID = /[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}/g;

/** Tokens differ from run to run, and real time is never exactly virtual time. */
const gist = ({ command, writes }: Pick<CommandEvent, "command" | "writes">) =>
  JSON.stringify([command[0], writes.map(({ key, value }) => [key, value])]).replace(UUID, "token");

class Follower {
  moment: Moment;

  constructor(
    private readonly player: Player,
    /** The commands that are the last of a thread that then crashed. */
    private readonly fatal: ReadonlySet<TraceEvent | undefined>,
  ) {
    this.moment = player.first;
  }

  async follow(event: TraceEvent): Promise<void> {
    const { world, threads } = this.moment.state;
    switch (event.kind) {
      case "command":
        return this.command(event);
      case "expiry":
        return this.until(
          event,
          undefined,
          () => !at(this.moment.state.world.nodes, event.node).database.describe(event.key).value,
        );
      case "end":
        if (event.status === "crashed" && !at(threads, event.thread).result)
          return this.play({ kind: "crash", thread: event.thread });
        return event.status === "stuck"
          ? undefined
          : this.until(event, event.thread, () => this.thread(event).status === "ended", true);
      case "gave-up": {
        const depth = this.thread(event).treeNode.snapshot.retrying.length;
        return this.until(
          event,
          event.thread,
          () => this.thread(event).treeNode.snapshot.retrying.length < depth,
          true,
        );
      }
      case "pause":
      case "wake":
        return at(threads, event.thread).result
          ? undefined
          : this.play({ kind: event.kind, thread: event.thread });
      case "node-down":
        return this.play({ kind: "node-down", node: event.node });
      case "clock-jump":
        return this.play({ kind: "clock-jump", node: event.node, ms: Math.ceil(event.ms) });
      case "failover": {
        // A live failover loses as many writes as a searched one may.
        const lost = at(world.nodes, event.node).replicas.findLastIndex((replica) =>
          event.writes.every(({ key, value }) => !replica.describe(key).value === !value),
        );
        const move = nodeMoves(this.moment.state).find(
          (m) => m.kind === "failover" && m.node === event.node && m.lost === lost + 1,
        );
        return move && this.play(move);
      }
      default:
        return;
    }
  }

  private thread({ thread }: { readonly thread: number }) {
    return at(this.moment.state.threads, thread);
  }

  private async play(move: Move): Promise<void> {
    if (this.moment.state.threads.some(({ result }) => !result))
      this.moment = await this.player.play(this.moment, [move]);
  }

  private steps(thread: number): Promise<Step[]> {
    const { state } = this.moment;
    return this.player.apply((moveCache) => [
      ...ordinarySteps(moveCache, state, thread),
      ...failingSteps(moveCache, state, thread),
    ]);
  }

  private async command(event: EventOf<"command">): Promise<void> {
    const { thread, connection } = event;
    const runs = async () =>
      (await this.steps(thread)).filter(
        ({ move }) => move.kind === "run" && move.connection === connection && !move.unread,
      );
    if (
      event.failedAttempt &&
      this.moment.seenWaiting.has(thread) &&
      !this.thread(event).timers.some(({ left }) => left <= 0)
    ) {
      const { steps } = await this.player.apply((moveCache) => moveCache.options(this.moment.state, thread));
      if (steps.every((step) => !step.attemptFailed)) return;
    }
    await this.until(event, thread, async () => (await runs()).length > 0);
    const steps = await runs();
    if (event.blockedAt !== undefined && event.reply === null) return this.timeOut(event, steps[0]);
    // There are several steps where Redis draws at random.
    const step = steps.find(({ events }) => {
      const modelled = events.find((draft) => draft.kind === "command");
      return modelled && gist(modelled) === gist(event);
    });
    if (!step) throw parted(event);
    if (step.thread.status === "ended" && this.fatal.has(event))
      return this.play({ kind: "crash", thread, connection });
    await this.play(event.replyLost ? { kind: "lost-reply", thread, connection, commands: 1 } : step.move);
  }

  /** Sends a blocking command, and lets time pass until it has been answered. */
  private async timeOut(event: CommandEvent, sending: Step | undefined): Promise<void> {
    if (!sending || sending.events.some(({ kind }) => kind === "command")) throw parted(event);
    await this.play(sending.move);
    const waiting = this.thread(event).treeNode;
    await this.until(event, event.thread, () => this.thread(event).treeNode !== waiting);
  }

  /** Lets the thread take its timers and messages, and time pass, until `done`. */
  private async until(
    event: TraceEvent,
    thread: number | undefined,
    done: () => unknown,
    lastAttempt = false,
  ): Promise<void> {
    for (let detour = 0; !(await done()); detour++) {
      const steps = thread === undefined ? [] : await this.steps(thread);
      const givesUp = (step: Step) =>
        lastAttempt && step.attemptFailed && step.events.some(({ kind }) => kind === "gave-up");
      const own = steps.find((step) => step.move.kind !== "run" || givesUp(step))?.move;
      if (this.moment.state.threads.every(({ result }) => result)) return;
      if (
        detour > MAX_DETOUR ||
        (!own &&
          (await this.player.apply((moveCache) => nextDeadline(moveCache, this.moment.state))) === Infinity)
      )
        throw parted(event);
      await this.play(own ?? { kind: "tick" });
    }
  }
}

function parted({ seq }: TraceEvent): InputError {
  return new InputError(
    `Event ${seq + 1} of this race depends on real timing that the virtual clock cannot repeat. Continue from an earlier event.`,
  );
}

/** The schedule of the events before `upToSeq`. Throws an InputError where the model cannot follow them. */
export async function scheduleOf(
  program: Program,
  live: Trace,
  upToSeq = live.events.length,
): Promise<Schedule> {
  const player = await Player.of(program);
  const lastCommandBefore = ({ seq, thread }: EventOf<"end">) =>
    live.events.findLast((event) => event.kind === "command" && event.thread === thread && event.seq < seq);
  const crashes = live.events.flatMap((event) =>
    event.kind === "end" && event.status === "crashed" ? event : [],
  );
  const follower = new Follower(player, new Set(crashes.map(lastCommandBefore)));
  try {
    for (const event of live.events.slice(0, upToSeq)) await follower.follow(event);
    return historyOf(follower.moment).schedule;
  } finally {
    player.dispose();
  }
}
