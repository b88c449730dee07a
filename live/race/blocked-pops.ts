/**
 * Finds the place of a blocking pop in Redis's order. Its stamp shows only when it reached Redis. If it had
 * to wait, Redis served it straight after the write that fed it, the longest waiting first, and the model
 * follower shows which write that was.
 */
import type { Command, Reply } from "../../engine/redis/reply.ts";
import type { CommandEvent } from "../../engine/trace/event.ts";
import type { PrefixedConnection } from "../runner/prefixed-connection.ts";
import type { RunResources } from "../runner/run-resources.ts";
import type { Answered, Recorder, Sent } from "./recorder.ts";
import type { Sequencer } from "./sequencer.ts";

interface Pop {
  readonly sent: Sent;
  command: Command;
  /** Set if it had to wait: how many events there were when it arrived. */
  blockedAt?: number;
  readonly done: (reply: Reply) => void;
  /** `reply` is undefined if its connection was dropped. */
  answer?: { readonly reply: Reply | undefined; readonly took: number };
}

export class BlockedPops {
  private readonly waiting = new Set<Pop>();

  constructor(
    private readonly resources: RunResources,
    private readonly recorder: Recorder,
    private readonly sequencer: Sequencer,
  ) {}

  /** Records any command, and then the pops that it has fed. To be called in Redis's order. */
  record(sent: Sent, answered: Answered): CommandEvent | undefined {
    const event = this.recorder.command(sent, answered);
    if (event?.writes.length !== 0) this.serve();
    return event;
  }

  /** Gives the reply once it has been recorded. */
  async send(connection: PrefixedConnection, sent: Sent, command: Command): Promise<Reply> {
    const arrived = this.resources.traffic.depart();
    const stamping = connection.stamp();
    const replying = connection.send(command).catch((error) => {
      if (connection.isOpen) this.resources.fail(error);
      return undefined;
    });
    const count = Number(await stamping);
    return new Promise((done) => {
      const pop: Pop = { sent, command, done };
      this.sequencer.at(count, () => {
        this.waiting.add(pop);
        this.serve();
      });
      arrived();
      void replying.then((reply) => this.answer(pop, reply));
    });
  }

  private serve(): void {
    for (const pop of this.waiting) {
      const waiting = this.recorder.follower(pop.sent.node).waitingForm(pop.command);
      if (waiting) {
        pop.command = waiting;
        pop.blockedAt ??= this.recorder.log.events.length;
        continue;
      }
      if (pop.answer) this.finish(pop);
      else this.sequencer.hold();
      return;
    }
  }

  private answer(pop: Pop, reply: Reply | undefined): void {
    pop.answer = { reply, took: performance.now() - pop.sent.sentAt };
    this.sequencer.resume(() => this.serve());
    // If no write turns out to have fed it, it ran out of time.
    this.resources.traffic.afterCurrent(
      () => this.resources.failure || this.sequencer.now(() => this.finish(pop)),
    );
  }

  private finish(pop: Pop): void {
    if (!pop.answer || !this.waiting.delete(pop)) return;
    const { reply, took } = pop.answer;
    const answered = { took, approximate: true, withoutEffect: reply === null, blockedAt: pop.blockedAt };
    if (reply !== undefined)
      this.record({ ...pop.sent, commands: [pop.command] }, { ...answered, replies: [reply] });
    pop.done(reply ?? null);
    if (!reply) this.serve();
  }
}
