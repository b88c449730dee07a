/**
 * Reading `id` need not make threads differ: it may only be destructured, or logged. So thread 0's behaviour
 * stands for all of them for as long as every other thread, given the same inputs, does exactly the same.
 */
import { type Behaviours, type Edge, reactionSignature, type Stage } from "./behaviour.ts";
import { NotYet, whenKnown } from "./not-yet.ts";

export class Twins {
  private readonly verdicts = new Map<Edge, boolean>();
  /** For each other thread, the stage of its behaviour that matches each of thread 0's. */
  private readonly matches: Map<Stage, Stage>[] = [];

  constructor(
    private readonly behaviours: Behaviours,
    private readonly symbolicTokens: boolean,
  ) {}

  agree(edge: Edge): boolean {
    if (!edge.from.readId && !edge.reaction.readId) return true;
    const verdict = this.verdicts.get(edge);
    if (verdict !== undefined) return verdict;
    throw new NotYet(async () => {
      let alike = true;
      for (let id = 1; alike && id < this.behaviours.program.subject.threads; id++)
        alike = await whenKnown(() => this.follows(id, edge));
      this.verdicts.set(edge, alike);
    });
  }

  private follows(id: number, edge: Edge): boolean {
    const twin = this.across(id, edge);
    return (
      twin.to === this.match(id, edge.to) &&
      twin.to.signature === edge.to.signature &&
      reactionSignature(twin.reaction) === reactionSignature(edge.reaction)
    );
  }

  private across(id: number, { from, input, now }: Edge): Edge {
    const stage = this.match(id, from);
    return stage.behaviour.follow(stage, input, now);
  }

  private match(id: number, stage: Stage): Stage {
    this.matches[id] ??= new Map();
    const match =
      this.matches[id].get(stage) ??
      (stage.arrival
        ? this.across(id, stage.arrival).to
        : this.behaviours.of({ kind: "thread" }, { id, symbolicTokens: this.symbolicTokens }).root);
    this.matches[id].set(stage, match);
    return match;
  }
}
