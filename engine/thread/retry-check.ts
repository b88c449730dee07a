import { type BehaviourNode, type Behaviours, type Edge, pathTo } from "./behaviour.ts";

/** Enough failures in a row to reach the usual hand-made limits on attempts. */
const LONG_STREAK = 128;

const REMEMBERS =
  "An attempt inside retry() remembers earlier attempts, so it cannot be searched as waiting: write the loop out instead.";

/**
 * Tests the two things that a learned behaviour takes on trust. Every history is run once more, and must
 * come out the same; and then again with failed attempts spliced in, which must change nothing after them.
 * Gives false if told to stop before the end.
 */
export async function checkRetries(behaviours: Behaviours, goOn: () => Promise<boolean>): Promise<boolean> {
  const streaked = new Set<BehaviourNode>();
  const withRetryCycles = (edge: Edge): Edge[] => {
    const streak = streaked.has(edge.to) ? 1 : LONG_STREAK;
    streaked.add(edge.to);
    return [
      edge,
      ...edge.to.retryCycles.flatMap((cycle) => Array.from({ length: streak }, () => cycle).flat()),
    ];
  };
  for (const treeNode of behaviours.treeNodes) {
    if (!treeNode.arrival || [...treeNode.edges.values()].some((edge) => edge.to.arrival === edge)) continue;
    if (!(await goOn())) return false;
    const path = pathTo(treeNode);
    (await treeNode.behaviour.rerun(path)).dispose();
    if (path.some(({ to }) => to.retryCycles.length > 0)) {
      (await treeNode.behaviour.rerun(path.flatMap(withRetryCycles), REMEMBERS)).dispose();
    }
  }
  return true;
}
