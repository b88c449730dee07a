import type { BehaviourNode, Behaviours, Edge } from "./behaviour.ts";
import { distinctHistories, historiesOf } from "./histories.ts";

/** Enough failures in a row to reach the usual hand-made limits on attempts. */
const LONG_STREAK = 128;

const REMEMBERS =
  "An attempt inside retry() remembers earlier attempts, so it cannot be searched as waiting: write the loop out instead.";

/**
 * Tests the two things that a learned behaviour takes on trust. Each kind of history is run once more, and must
 * come out the same. Every history is also run with its failed attempts spliced in, which must change nothing.
 * The first `checkedNodes` nodes have been run again before. Gives false if told to stop before the end.
 */
export async function checkRetries(
  behaviours: Behaviours,
  checkedNodes: number,
  goOn: () => Promise<boolean>,
): Promise<boolean> {
  const streaked = new Set<BehaviourNode>();
  const withRetryCycles = (edge: Edge): Edge[] => {
    const streak = streaked.has(edge.to) ? 1 : LONG_STREAK;
    streaked.add(edge.to);
    return [
      edge,
      ...edge.to.retryCycles.flatMap((cycle) => Array.from({ length: streak }, () => cycle).flat()),
    ];
  };
  const histories = historiesOf(behaviours);
  const distinct = new Set(distinctHistories(histories));
  const isNew = ({ to }: Edge) => to.id >= checkedNodes || to.retryCycles.length > 0;
  for (const path of histories.filter((edges) => edges.some(isNew))) {
    const behaviour = path[0]?.from.behaviour;
    if (!(await goOn())) return false;
    if (distinct.has(path)) (await behaviour?.rerun(path))?.dispose();
    if (path.some(({ to }) => to.retryCycles.length > 0))
      (await behaviour?.rerun(path.flatMap(withRetryCycles), REMEMBERS))?.dispose();
  }
  return true;
}
