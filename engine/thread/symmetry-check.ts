/**
 * Reading `id` need not make threads differ: it may only be destructured, or logged. So thread 0's behaviour
 * stands for all of them for as long as every other thread, given the same inputs, does exactly the same.
 */
import { type BehaviourNode, type Behaviours, type Edge, reactionSignature } from "./behaviour.ts";
import { UnknownEdge, whenKnown } from "./unknown-edge.ts";

export class SymmetryCheck {
  private readonly verdicts = new Map<Edge, boolean>();
  /** For each other thread, the node of its behaviour that matches each of thread 0's. */
  private readonly matches: Map<BehaviourNode, BehaviourNode>[] = [];

  constructor(private readonly behaviours: Behaviours) {}

  agree(edge: Edge): boolean {
    if (!edge.from.readId && !edge.reaction.readId) return true;
    const verdict = this.verdicts.get(edge);
    if (verdict !== undefined) return verdict;
    throw new UnknownEdge(async () => {
      let alike = true;
      for (let id = 1; alike && id < this.behaviours.program.subject.threads; id++)
        alike = await whenKnown(() => this.follows(id, edge));
      this.verdicts.set(edge, alike);
    });
  }

  private follows(id: number, edge: Edge): boolean {
    const counterpart = this.across(id, edge);
    return (
      counterpart.to === this.match(id, edge.to) &&
      counterpart.to.signature === edge.to.signature &&
      reactionSignature(counterpart.reaction) === reactionSignature(edge.reaction)
    );
  }

  private across(id: number, { from, input, now }: Edge): Edge {
    const treeNode = this.match(id, from);
    return treeNode.behaviour.follow(treeNode, input, now);
  }

  private match(id: number, treeNode: BehaviourNode): BehaviourNode {
    this.matches[id] ??= new Map();
    const match =
      this.matches[id].get(treeNode) ??
      (treeNode.arrival
        ? this.across(id, treeNode.arrival).to
        : this.behaviours.of(treeNode.behaviour.role, { ...treeNode.behaviour.identity, id }).root);
    this.matches[id].set(treeNode, match);
    return match;
  }
}
