import type { Runnable } from "../../scenario/host.ts";
import type { Program } from "../program.ts";
import { virtualProgram } from "../virtual-program.ts";
import { LearnedThread } from "./learned-thread.ts";
import type { LearnedNode, Stimulus } from "./tree.ts";

export interface TreeSource {
  /** The node at the end of a path in a thread's tree. What it rejects with is thrown by the program's `feed`. */
  nodeAt(id: number, path: readonly Stimulus[]): Promise<LearnedNode>;
  /** Whether each thread has a tree of its own. Otherwise they all use the first. */
  readonly usesId: boolean;
  /** Whether the time that the program takes between two commands passes on the model's clock. */
  readonly sleeps: boolean;
}

/** `scenario`, with threads that do what a real program was seen to do. */
export function learnedProgram(
  scenario: Runnable,
  drainMicrotasks: () => Promise<unknown>,
  source: TreeSource,
): Program {
  const tokens = new Set<string>();
  const durations = new WeakMap<LearnedNode, number>();
  const asked: Promise<unknown>[] = [];
  const runnable: Runnable = {
    subject: scenario.subject,
    open: (host) => (role) => {
      if (role.kind !== "thread") return scenario.open(host)(role);
      const id = source.usesId ? host.id() : 0;
      // A failure to learn is not the thread's, so the thread never hears of it.
      const nodeAt = (path: readonly Stimulus[]) =>
        new Promise<LearnedNode>((resolve) => {
          const asking = source.nodeAt(id, path).then(resolve);
          asking.catch(() => {});
          asked.push(asking);
        });
      return new LearnedThread(host, { nodeAt, sleeps: source.sleeps, tokens, durations }).run();
    },
  };
  return virtualProgram(runnable, async () => {
    for (await drainMicrotasks(); asked.length > 0; await drainMicrotasks())
      await Promise.all(asked.splice(0));
  });
}
