/**
 * A blocking pop is stamped only as it arrives. If it has to wait, Redis serves it straight after the write
 * that feeds it, the longest waiting first, and the model follower shows which write that is.
 */
import type { Command, Reply } from "../../engine/redis/reply.ts";
import type { PrefixedConnection } from "../runner/prefixed-connection.ts";
import type { RaceState } from "./race-state.ts";
import type { Sent } from "./recorder.ts";

interface Pop {
  readonly sent: Sent;
  readonly command: Command;
  readonly done: (reply: Reply) => void;
  /** Without a reply if its connection was dropped. */
  answer?: { readonly reply: Reply | undefined; readonly took: number };
}

export class BlockedPops {
  private readonly waiting = new Set<Pop>();

  constructor(private readonly raceState: RaceState) {}

  /** Gives the reply once it has been recorded. */
  async send(line: PrefixedConnection, sent: Sent, command: Command): Promise<Reply> {
    const { sequencer, traffic } = this.raceState;
    const arrived = traffic.depart();
    const stamping = line.stamp();
    const replying = line.send(command).catch((error) => {
      if (line.isOpen) this.raceState.resources.fail(error);
      return undefined;
    });
    const count = Number(await stamping);
    return new Promise((done) => {
      const pop: Pop = { sent, command, done };
      sequencer.at(count, () => {
        this.waiting.add(pop);
        this.serve();
      });
      arrived();
      void replying.then((reply) => this.answer(pop, reply));
    });
  }

  serve(): void {
    for (const pop of this.waiting) {
      if (this.raceState.recorder.follower(pop.sent.node).wouldBlock(pop.command)) continue;
      if (pop.answer) this.finish(pop);
      else this.raceState.sequencer.hold();
      return;
    }
  }

  private answer(pop: Pop, reply: Reply | undefined): void {
    const { sequencer, traffic } = this.raceState;
    pop.answer = { reply, took: performance.now() - pop.sent.sentAt };
    sequencer.resume(() => this.serve());
    // If no write turns out to have fed it, it ran out of time.
    traffic.afterCurrent(() => this.raceState.inOrder(() => this.finish(pop)));
  }

  private finish(pop: Pop): void {
    if (!pop.answer || !this.waiting.delete(pop)) return;
    const { reply, took } = pop.answer;
    const answered = { took, approximate: true, withoutEffect: reply === null };
    if (reply !== undefined) this.raceState.record(pop.sent, { ...answered, replies: [reply] });
    pop.done(reply ?? null);
    if (!reply) this.serve();
  }
}
